"""Runs the two networks. Each is loaded once per process, on first use."""

from __future__ import annotations

import os
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from docenrich.ocr import models

Floats = NDArray[np.float32]

STEP = 8
"""The recognizer gives one character, or none, for every so many pixels across."""
DETECTOR_STRIDE = 32


def text_map(image: Image.Image) -> Floats:
    """For each pixel, how likely it is to be in the core of a line of text."""
    padding = ((0, 0), (0, 0), (0, -image.height % DETECTOR_STRIDE), (0, -image.width % DETECTOR_STRIDE))
    chances: Floats = _run(_detector(), np.pad(_tensor(image), padding, mode="edge"))
    return chances[0, 0, : image.height, : image.width]


class Recognizer:
    """PP-OCR's recognizer, made faster as it loads. Its last layer is applied by `decode`."""

    def __init__(self) -> None:
        import onnx

        from docenrich.ocr import surgery

        models.require()
        model = onnx.load(str(models.find_model(models.RECOGNIZER)))
        characters = next(entry.value for entry in model.metadata_props if entry.key == "character")
        self.alphabet = ["", *characters.split("\n"), " "]
        self.weights, self.biases = surgery.cut_off_head(model.graph)
        surgery.free_height(model.graph)
        surgery.quantize(model)
        self._session = _open(model.SerializeToString())

    def features(self, strip: Image.Image, padding: int) -> Floats:
        """One row per step. `padding` adds steps of mid grey, which is how short lines looked in training."""
        tensor = np.pad(_tensor(strip), ((0, 0), (0, 0), (0, 0), (0, padding * STEP)))
        features: Floats = _run(self._session, tensor)[0]
        return features


@cache
def recognizer() -> Recognizer:
    return Recognizer()


@cache
def _detector() -> Any:
    models.require()
    return _open(str(models.find_model(models.DETECTOR)))


def _open(model: str | bytes) -> Any:
    # onnxruntime reads this as it loads, and otherwise reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One thread, so that each worker uses one core and none is spent spinning.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Every input has another size, so a memory plan would never be used twice.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run(session: Any, tensor: Floats) -> Any:
    try:
        return session.run(None, {"x": tensor})[0]
    except Exception as error:
        if "allocate" in str(error) or "bad_alloc" in str(error):
            raise MemoryError from error
        raise


def _tensor(image: Image.Image) -> Floats:
    """Both networks take one BGR image, channels first, from -1 to 1."""
    pixels = np.asarray(image.convert("RGB")).transpose(2, 0, 1)[None, ::-1]
    result: Floats = np.ascontiguousarray(pixels, dtype=np.float32) / np.float32(127.5) - np.float32(1)
    return result
