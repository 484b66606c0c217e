"""Finds street addresses, in English and continental order, with a grammar over the letters of letters.py.

Every repeat in it is bounded, so the work for each token is too.
"""

import re
from collections.abc import Iterator

from docenrich.redact.names.tokens import tokenize
from docenrich.redact.names.windows import Found
from docenrich.redact.places.letters import spell


def _grammar(pattern: str) -> re.Pattern[bytes]:
    return re.compile(pattern.encode(), re.VERBOSE)


_NUMBER = r"(?:N(?:[-/]N){0,2}a?)"
_NUMBERS = rf"(?:{_NUMBER}(?:,?{_NUMBER})?,?)"
_WORD = r"(?:[GROXDkQsSEPT]-?|[IS]\.?|p-?|[OR]\.(?=[GRO]))"
_ANY_WORD = rf"(?:{_WORD}|[gr]-?)"
_UNIT = r"(?:[Uu]\.?u?(?:a?N(?:[-/]N)?a?|I(?:-?N)?)|Nau)"
_UNITS = rf"(?:\.?[,|]{{0,2}}{_UNIT}){{1,3}}"
_DIRECTION = r"(?:\.?D|I(?=[,|.Uu]))"
_BOX = r"(?:(?:I\.?I\.?|[gr]\.[gro]\.|b\.?(?:N,?)?|uN,?)Bu?N)"

# Forms that are addresses wherever they stand.
_SURE = _grammar(
    rf"""(?=[NvPEXTGRODIgrpbuUVFBc])(?:
      (?:{_UNIT},?)?(?:{_NUMBERS}|v)(?:{_ANY_WORD}|Na){{1,5}}[SE](?:{_DIRECTION}|N(?![-/a]))?    # 12 North Main St
    | {_NUMBER}(?:[ogrpDGRO]|Na){{1,3}}zD?                                               # 12 main street
    | (?<![fi])(?:{_UNIT},?)?{_NUMBERS}(?:{_WORD}|Na){{1,4}}s{_DIRECTION}?               # 12 Oak Court
    | (?<=f){_NUMBERS}(?:{_WORD}|Na){{1,4}}s(?![oOf])                                    # is 12 Oak Court.
    | {_NUMBERS}[PE]\.?(?:[pf]-?|N){{0,3}}(?:{_ANY_WORD}|[oz]){{0,4}}[GROIgrX](?:,?n?\.?{_NUMBER})?  # 12 rue de la Paix
    | {_NUMBERS}?[PE]\.?(?:Np|N(?=[GRO]))?{_ANY_WORD}{{1,6}},?(?:[nf]\.?(?=N[,|]))?{_NUMBER}         # Via Roma 12
    | {_NUMBERS}?(?:[GRODIp][-.]?|[gr]-?){{1,4}}T\.?{_NUMBER}                            # Berliner Str. 12
    | {_NUMBERS}?(?:[GRD]-?|O-){{0,2}}X\.?{_NUMBER}                                      # Hauptstraße 12
    | {_BOX} | (?:V[GROgro]{{1,2}}[,|]{{0,2}})?F[QOgro]N
    | U\.?u?a?Na?
    )"""
)
# A number beside some words, which is an address only with other evidence.
_POSSIBLE = _grammar(
    rf"""(?=[NGRODIgrkB])(?:
      (?P<before>{_NUMBERS})(?P<name>{_ANY_WORD}{{0,4}}[GROXgrks])(?P<after>\.?{_NUMBER}(?![-/:]))?
    | (?P<bare>{_ANY_WORD}{{0,3}}[GROgrkSsEB]){_NUMBER}(?![-/:])
    )"""
)
_STREET = rf"(?:{_NUMBERS}?(?:{_ANY_WORD}|Na|B){{1,5}}(?:\.?{_NUMBER}|z)?)"
_CORNER = _grammar(rf"cp{_STREET}\.?&{_STREET}")
_CROSSING_BEFORE = _grammar(r"(?<=[@:])[GRO]{1,2}[Ss]?&\Z")

_PLACE_WORD = r"(?:[GROXDkQsSEPTIpgrFB](?!:)-?|(?<=S)\.|\([GROgr]{1,3}\))"
_PLACES = rf"(?:[,|]{{0,3}}{_PLACE_WORD}){{0,9}}"
_POSTCODE = r"(?:a?N(?:a?Na|aNaN|-N|N)?(?![-/:N]))"
_REST = _grammar(
    rf"(?P<units>{_UNITS})?(?:\.(?=[,|]|[GRN]|[OD]{{1,2}}[G,]))?"
    rf"(?P<locality>{_PLACES}(?:[,|]{{0,3}}{_POSTCODE}{_PLACES})?)"
)
_LAST_OF_LOCALITY = _grammar(r".*(?:[GRQgN)]|(?<=N)a|(?<=[,pgr])r|(?<=[GRQ,N])[ODk](?![Oo]))")
_POSTAL = _grammar(r"Q,?\|?a?N|[,|]N[GR]|G[,|]{0,2}aN|[,|][GROgrDp]{0,3}[Gg]N|[GR][,|]{1,3}[Dp]?G")
_LABEL = _grammar(r"A[^.]{0,6}\Z")
_FOREIGN = _grammar(r"[RrX]")
_HINT = _grammar(r"[ksSEB]\Z")
_ENOUGH = 2


def addresses(window: str) -> list[Found]:
    tokens = tokenize(window)
    letters = bytes(spell(tokens))
    found = sorted([*_sure(letters), *_possible(letters)])
    return [
        (tokens.starts.item(first) - 1, tokens.ends.item(end - 1) - 1, chance) for first, end, chance in found
    ]


def _rest(letters: bytes, position: int, limit: int) -> tuple[int, bool, bool]:
    """Where the flat, town, postcode and country after a street end; whether there is a flat; and whether
    the remainder has the shape of a postal address."""
    rest = _REST.match(letters, position, limit)
    assert rest is not None  # every part of it is optional
    last = _LAST_OF_LOCALITY.match(letters, rest.start("locality"), rest.end())
    end = last.end() if last else max(position, rest.end("units"))
    return end, bool(rest["units"]), bool(_POSTAL.search(letters, position, end))


def _with_crossing(letters: bytes, start: int) -> int:
    crossing = _CROSSING_BEFORE.search(letters, max(start - 4, 0), start)
    return crossing.start() if crossing else start


def _sure(letters: bytes) -> Iterator[Found]:
    streets = list(_SURE.finditer(letters))
    # The next address ends this one, but the next flat or box belongs to it.
    limits = [len(letters)] * len(streets)
    for index in reversed(range(len(streets) - 1)):
        following = streets[index + 1]
        limits[index] = limits[index + 1] if following[0][:1] in b"UF" else following.start()
    for street, limit in zip(streets, limits, strict=True):
        yield _with_crossing(letters, street.start()), _rest(letters, street.end(), limit)[0], 0.9
    for corner in _CORNER.finditer(letters):
        yield corner.start() - (letters[corner.start() - 1] == ord("f")), corner.end(), 0.7


def _possible(letters: bytes) -> Iterator[Found]:
    for street in _POSSIBLE.finditer(letters):
        name, start = street["name"] or street["bare"], _with_crossing(letters, street.start())
        end, has_unit, is_postal = _rest(letters, street.end(), len(letters))
        foreign, hinted = bool(_FOREIGN.search(name)), bool(_HINT.search(name))
        numbers = street[0].count(b"N")
        evidence = (
            2 * has_unit
            + is_postal * (1 + (foreign or hinted or numbers > 1))
            + bool(_LABEL.search(letters, max(start - 7, 0), start)) * (1 + foreign)
            + (letters[start - 1] == ord("@")) * (foreign or hinted or numbers > 1)
            + (foreign and numbers > 1)
            + (hinted and bool(street["before"]))
            + (letters[street.end()] in b"Sz")
            + (foreign and start < street.start())
        )
        if evidence >= _ENOUGH:
            yield start, end, 0.7
