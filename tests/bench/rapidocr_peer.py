"""Runs stock rapidocr over image files, and prints the words and CPU seconds of each as JSON."""

import json
import os
import sys
import time

os.environ.update(ORT_DISABLE_TELEMETRY="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import cv2
from rapidocr import RapidOCR

cv2.setNumThreads(1)
engine = RapidOCR(
    params={
        "Global.use_cls": False,
        "Global.log_level": "error",
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    }
)
warm_up, *paths = sys.argv[1:]
engine(warm_up)
results = []
for path in paths:
    started = time.process_time()
    words = " ".join(engine(path).txts or ()).split()
    results.append({"words": words, "cpu": time.process_time() - started})
print(json.dumps(results))
