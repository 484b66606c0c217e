"""Reads one page."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image

from docenrich.ocr.boxes import Box, Point
from docenrich.ocr.detect import find_lines
from docenrich.ocr.layout import reading_order
from docenrich.ocr.recognize import Line, read_line


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    size: tuple[int, int]

    def locate(self, box: Box) -> list[Point]:
        return [(x / self.size[0], y / self.size[1]) for x, y in box.corners()]


def read_page(image: Image.Image) -> Page:
    lines = [line for box in find_lines(image) if (line := read_line(image, box)).confidence > 0.5]
    order = reading_order([line.box for line in lines], [line.text for line in lines])
    return Page([lines[index] for index in order], image.size)
