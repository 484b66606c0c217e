"""Finds lines of text. The network marks the core of each line, which is then fitted with a box and grown."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from docenrich.ocr import models
from docenrich.ocr.boxes import Box

PIXELS = 700_000
MAX_ENLARGEMENT = 1.5
STRIDE = 32
CORE_THRESHOLD = 0.3
MIN_SCORE = 0.5
GROWTH = 1.6

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]


def as_tensor(image: Image.Image) -> Floats:
    """Both networks take one BGR image, channels first, from -1 to 1."""
    pixels = np.asarray(image.convert("RGB")).transpose(2, 0, 1)[None, ::-1]
    return np.ascontiguousarray(pixels, dtype=np.float32) / np.float32(127.5) - np.float32(1)


def find_lines(image: Image.Image) -> list[Box]:
    scale = min(math.sqrt(PIXELS / (image.width * image.height)), MAX_ENLARGEMENT)
    return fit_boxes(text_map(image, scale), scale)


def text_map(image: Image.Image, scale: float) -> Floats:
    """For each pixel of the scaled image, how likely it is to be in the core of a line."""
    width, height = (max(round(side * scale), 1) for side in image.size)
    tensor = as_tensor(image.resize((width, height), Image.Resampling.BICUBIC))
    tensor = np.pad(tensor, ((0, 0), (0, 0), (0, -height % STRIDE), (0, -width % STRIDE)), mode="edge")
    result: Floats = models.session(models.DETECTOR).run(None, {"x": tensor})[0]
    return result[0, 0, :height, :width]


def fit_boxes(chances: Floats, scale: float) -> list[Box]:
    boxes = []
    for xs, ys in regions(chances > CORE_THRESHOLD):
        if len(xs) < 6 or chances[ys, xs].mean() < MIN_SCORE:
            continue
        core = enclose(xs + 0.5, ys + 0.5)
        width, height = core.width + 1, core.height + 1
        margin = GROWTH * width * height / (width + height)
        size = (width + margin) / scale, (height + margin) / scale
        boxes.append(Box(core.x / scale, core.y / scale, *size, core.angle))
    return boxes


def enclose(xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Box:
    """The box around some points, along their main axis and within 45 degrees of level."""
    x, y = xs.mean(), ys.mean()
    xs, ys = xs - x, ys - y
    xx, yy, xy = (xs * xs).sum(), (ys * ys).sum(), (xs * ys).sum()
    angle = 0.0
    if math.hypot(xx - yy, 2 * xy) > 0.8 * (xx + yy):
        angle = (math.atan2(2 * xy, xx - yy) / 2 + math.pi / 4) % (math.pi / 2) - math.pi / 4
    along = xs * math.cos(angle) + ys * math.sin(angle)
    across = ys * math.cos(angle) - xs * math.sin(angle)
    centre = Box(x, y, 0, 0, angle).point((along.min() + along.max()) / 2, (across.min() + across.max()) / 2)
    return Box(float(centre[0]), float(centre[1]), float(np.ptp(along)), float(np.ptp(across)), angle)


def regions(mask: NDArray[np.bool_]) -> list[tuple[Integers, Integers]]:
    """The x and y coordinates of each connected region. Works on runs of pixels, which are few."""
    stride = mask.shape[1] + 2
    flat = np.pad(mask, ((0, 0), (1, 1))).ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, ends = edges[::2], edges[1::2]
    if not len(starts):
        return []
    parents = list(range(len(starts)))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    first_above = np.searchsorted(ends, starts - stride, side="right").tolist()
    past_above = np.searchsorted(starts, ends - stride, side="left").tolist()
    for run, (first, past) in enumerate(zip(first_above, past_above, strict=True)):
        for other in range(first, past):
            parents[root(run)] = root(other)
    labels = np.repeat([root(run) for run in range(len(starts))], ends - starts)
    order = np.argsort(labels, kind="stable")
    groups = np.split(np.flatnonzero(flat)[order], np.flatnonzero(np.diff(labels[order])) + 1)
    return [(group % stride - 1, group // stride) for group in groups]
