"""Reads one page, whichever way up it lies."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image

from docenrich.ocr.boxes import Box, Point
from docenrich.ocr.detect import find_lines
from docenrich.ocr.ink import stacked_rows
from docenrich.ocr.layout import reading_order
from docenrich.ocr.recognize import Line, glance, read_line

MIN_CONFIDENCE = 0.6
_PROBES = 7
_PROBE_LENGTH = 10
# So many well-read characters more in one direction than in the other settle which way is up.
_CLEAR_LEAD = 8
_TALL = 1.5


@dataclass(frozen=True)
class Page:
    """The lines lie on the upright page, whose text was so many quarter turns clockwise in the scan."""

    lines: list[Line]
    size: tuple[int, int]
    turns: int

    def locate(self, box: Box) -> list[Point]:
        """The corners as fractions of the scan, so that they can be drawn on it."""
        points = [(x / self.size[0], y / self.size[1]) for x, y in box.corners()]
        for _ in range(self.turns):
            points = [(1 - y, x) for x, y in points]
        return points


def read_page(image: Image.Image) -> Page:
    boxes = find_lines(image)
    turns = _turns(image, boxes)
    if turns:
        image = image.rotate(90 * turns, expand=True)
        boxes = find_lines(image)
    lines = [line for box in boxes for line in _read_box(image, box) if line.confidence >= MIN_CONFIDENCE]
    order = reading_order([line.box for line in lines], [line.text for line in lines])
    return Page([lines[index] for index in order], image.size, turns)


def _turns(image: Image.Image, boxes: list[Box]) -> int:
    """The boxes' shapes show whether the text runs across or down, and reading a few shows which way."""
    wide = [box for box in boxes if box.width > _TALL * box.height]
    tall = [box.turned(1) for box in boxes if box.height > _TALL * box.width]
    sideways = sum(box.width for box in tall) > sum(box.width for box in wide)
    probes = sorted(tall if sideways else wide, key=lambda box: abs(box.width / box.height - _PROBE_LENGTH))
    forward = backward = 0.0
    for box in probes[:_PROBES]:
        probe = box.part(0, 0, min(_PROBE_LENGTH * box.height / box.width, 1), 1)
        forward += _worth([glance(image, probe)])
        backward += _worth([glance(image, probe.turned(2))])
        if abs(forward - backward) > _CLEAR_LEAD:
            break
    if sideways:
        # A lone 1, or a column of digits, is tall too.
        return 0 if max(forward, backward) < 2 else 1 if forward >= backward else 3
    return 2 if backward > 1.1 * forward + 0.5 else 0


def _read_box(image: Image.Image, box: Box) -> list[Line]:
    if box.height < _TALL * box.width:
        return [read_line(image, box)]
    # A tall box holds text that runs up or down a margin, or short entries of a table, one above the other.
    sideways = max((box.turned(1), box.turned(3)), key=lambda turned: _worth([glance(image, turned)]))
    stack = [read_line(image, row) for row in stacked_rows(image, box)]
    return max(stack, [read_line(image, sideways)], key=_worth)


def _worth(lines: list[Line]) -> float:
    """About how many characters were read beyond doubt."""
    return sum(len(word.text) * word.confidence**8 for line in lines for word in line.words)
