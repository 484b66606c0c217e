"""Turns findings into the redacted text, so that nothing of overlapping ones stays readable."""

from __future__ import annotations

from operator import itemgetter

from docenrich.redact.markup import Edit, Markup
from docenrich.redact.policy.filters import Filter, Finding
from docenrich.redact.result import Redaction, Rows

# Digit groups of the second kinds often look like the first. Within one, they are no finding of their own.
_LOOKALIKES = {
    "phone-number": {"iban-code", "credit-card", "ssn", "ip-address", "mac-address"},
    "credit-card": {"iban-code"},
    "ssn": {"iban-code"},
}


class Splicer:
    """Takes a text's findings a batch at a time."""

    def __init__(self, text: str, markup: Markup | None) -> None:
        self._text = text
        self._markup = markup
        self._waiting: list[Finding] = []
        self._pieces: list[str] = []
        self._spans, self._stretches = Rows(), Rows()
        self._read = self._written = 0

    def add(self, findings: list[Finding], settled: int) -> None:
        """No later finding will start before `settled`."""
        findings += self._waiting
        findings.sort(key=itemgetter(0))
        spans: list[tuple[int, int, str]] = []
        edits: list[Edit] = []
        index, count = 0, len(findings)
        while index < count:
            start, end, _, found_by, replacement, _ = findings[index]
            after = index + 1
            while after < count and findings[after][0] < end:
                end = max(end, findings[after][1])
                after += 1
            if end > settled:
                break
            if after == index + 1:
                spans.append((start, end, found_by.type))
                edits.append((start, end, replacement, found_by.type))
            else:
                _resolve(findings[index:after], spans, edits)
            index = after
        self._waiting = findings[index:]
        if self._markup:
            fitted = [self._markup.fit(edit) for edit in edits]
            dropped = {edit[:2] for edit, parts in zip(edits, fitted, strict=True) if not parts}
            spans = [span for span in spans if span[:2] not in dropped]
            edits = [part for parts in fitted for part in parts]
        self._spans.extend(spans)
        self._write(edits, min(settled, self._waiting[0][0]) if self._waiting else settled)

    def result(self, policy_sha256: str) -> Redaction:
        media_type = self._markup.media_type if self._markup else "text/plain"
        return Redaction(self._pieces, self._spans, self._stretches, policy_sha256, media_type)

    def _write(self, edits: list[Edit], settled: int) -> None:
        text, read, written = self._text, self._read, self._written
        parts: list[str] = []
        stretches = []
        for start, end, replacement, kind in edits:
            parts += (text[read:start], replacement)
            written += start - read
            stretches.append((start, end, written, written + len(replacement), kind))
            written += len(replacement)
            read = end
        # A finding in a JSON number takes the whole number, which may begin a little earlier.
        if settled < len(text):
            settled = max(read, text.rfind(" ", read, settled))
        parts.append(text[read:settled])
        self._pieces.append("".join(parts))
        self._stretches.extend(stretches, counted=False)
        self._read, self._written = settled, written + settled - read


def _resolve(cluster: list[Finding], spans: list[tuple[int, int, str]], edits: list[Edit]) -> None:
    """The longest finding at each place gives the replacement, and what sticks out of it gets its own."""
    cluster.sort(key=lambda f: (f[0], -f[1], -f[2], -f[3].priority, f[5] is not None))
    reach: dict[Filter, int] = {}
    distinct = []
    for finding in cluster:
        if finding[1] > reach.get(finding[3], 0):
            reach[finding[3]] = finding[1]
            distinct.append(finding)
    if len(distinct) > 1:
        distinct = _without_lookalikes(distinct)
    done = 0
    for index, (start, end, _, found_by, replacement, kept) in enumerate(distinct):
        spans.append((start, end, found_by.type))
        if end > done:
            if kept and (start < done or _would_show_another(distinct, index)):
                replacement = found_by.placeholder
            edits.append((max(start, done), end, replacement, found_by.type))
            done = end


def _without_lookalikes(findings: list[Finding]) -> list[Finding]:
    kept: list[Finding] = []
    for index, finding in enumerate(findings):
        kinds = _LOOKALIKES.get(finding[3].type, ())
        nearby = findings[max(0, index - 8) : index + 4] if kinds else ()
        if not any(f[3].type in kinds and f[0] <= finding[0] and finding[1] <= f[1] for f in nearby):
            kept.append(finding)
    return kept


def _would_show_another(findings: list[Finding], index: int) -> bool:
    """Whether the part that a strategy such as LAST_4 keeps belongs to another finding too."""
    start, end, confidence, found_by, _, kept = findings[index]
    leading, trailing = kept or (0, 0)
    for position in range(index + 1, len(findings)):
        first, last, other_confidence, other, _, other_kept = findings[position]
        if first >= end:
            break
        if (first, last) == (start, end):
            if not other_kept and (other_confidence, other.priority) == (confidence, found_by.priority):
                return True
        elif first < start + leading or (trailing and last > end - trailing):
            return True
    return False
