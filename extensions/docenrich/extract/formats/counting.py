"""The ways in which list items are numbered."""

from __future__ import annotations

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_LARGEST_SPELT = 4_000


def spell(number: int, style: str) -> str:
    """`style` is how the first item looks: `1`, `01`, `1st`, `a`, `A`, `i` or `I`."""
    if style == "01":
        return f"{number:02}"
    if style == "1st":
        teen = number % 100 in (11, 12, 13)
        return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    if style not in ("a", "A", "i", "I") or not 0 < number < _LARGEST_SPELT:
        return str(number)
    if style.lower() == "a":
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (rounds + 1)
    else:
        text = ""
        for value, numeral in _ROMAN:
            times, number = divmod(number, value)
            text += numeral * times
    return text.upper() if style.isupper() else text


def integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 10 else default
