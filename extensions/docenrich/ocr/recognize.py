"""Reads the words in one box."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image

from docenrich.ocr import models
from docenrich.ocr.boxes import Box
from docenrich.ocr.detect import as_tensor

HEIGHT = 48
STEP = 8
SQUEEZE = 1.0


@dataclass(frozen=True)
class Word:
    text: str
    confidence: float
    box: Box


@dataclass(frozen=True)
class Line:
    words: list[Word]
    box: Box

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def confidence(self) -> float:
        return sum(word.confidence for word in self.words) / max(len(self.words), 1)


@cache
def alphabet() -> list[str]:
    listed = models.session(models.RECOGNIZER).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


def cut_out(image: Image.Image, box: Box, size: tuple[int, int]) -> Image.Image:
    width, height = max(round(box.width), 1), max(round(box.height), 1)
    left, top = box.corners()[0]
    cos, sin = math.cos(box.angle), math.sin(box.angle)
    x, y = box.width / width, box.height / height
    matrix = (cos * x, -sin * y, left, sin * x, cos * y, top)
    strip = image.transform(
        (width, height), Image.Transform.AFFINE, matrix, Image.Resampling.BICUBIC, fillcolor="white"
    )
    return strip.resize(size, Image.Resampling.BICUBIC)


def read_line(image: Image.Image, box: Box) -> Line:
    steps = max(round(box.width / box.height * HEIGHT * SQUEEZE / STEP), 3)
    strip = cut_out(image, box, (steps * STEP, HEIGHT))
    chances = models.session(models.RECOGNIZER).run(None, {"x": as_tensor(strip)})[0][0]
    best = chances.argmax(axis=1)
    groups: list[list[int]] = [[]]
    for step in np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0)):
        if alphabet()[best[step]].isspace():
            groups.append([])
        else:
            groups[-1].append(step)
    words = [
        Word(
            "".join(alphabet()[code] for code in best[group]),
            float(chances[group, best[group]].mean()),
            box.part((group[0] - 0.5) / steps, 0, (group[-1] + 1.5) / steps, 1),
        )
        for group in groups
        if group
    ]
    return Line(words, box)
