"""Work for the pool's tests. A worker imports this module, so it stays light."""

import ctypes
import os
from pathlib import Path

from docenrich.common import codes


def allocate(megabytes):
    return len(bytearray(megabytes << 20))


def crash():
    os.abort()


def crash_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os.abort()
    return "done"


def hang_holding_the_gil(marker=None):
    if marker:
        Path(marker).write_text(str(os.getpid()))
    ctypes.PyDLL(None).sleep(600)


def refuse():
    raise codes.TOO_LARGE("too large")


def leak(text):
    print(text, flush=True)
    raise ValueError(text)
