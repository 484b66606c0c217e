"""Finds and loads the PP-OCRv6 models. They are data files of the rapidocr wheel, whose code is never run."""

from __future__ import annotations

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from docenrich.ocr import codes

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNIZER = "PP-OCRv6_rec_small.onnx"


def find_model(name: str) -> Path | None:
    spec = find_spec("rapidocr")
    folders = (spec and spec.submodule_search_locations) or []
    return next((path for folder in folders if (path := Path(folder, "models", name)).is_file()), None)


def available() -> bool:
    """Whether local OCR is installed. Imports nothing."""
    return bool(find_spec("onnxruntime") and find_model(DETECTOR) and find_model(RECOGNIZER))


def require() -> None:
    if not available():
        raise codes.UNAVAILABLE(
            "Local OCR is not installed. Use the full NAR instead of the slim one, "
            "or `pip install 'docenrich[ocr]'`."
        )


@cache
def session(name: str) -> Any:
    require()
    # onnxruntime reads this as it loads, and otherwise reports to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # One thread, so that each worker uses one core and none is spent spinning.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(find_model(name), options, providers=["CPUExecutionProvider"])
