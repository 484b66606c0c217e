"""Reads one page."""

from __future__ import annotations

from PIL import Image

from docenrich.ocr.detect import find_lines
from docenrich.ocr.recognize import Line, read_line


def read_page(image: Image.Image) -> list[Line]:
    lines = [read_line(image, box) for box in find_lines(image)]
    return sorted((line for line in lines if line.confidence > 0.5), key=lambda line: line.box.y)
