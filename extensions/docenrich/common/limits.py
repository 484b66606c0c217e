"""How many workers this machine or container can bear, and how large."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from pathlib import Path

MEGABYTE = 1 << 20
_USUAL_WORKER_MEMORY = 2048 * MEGABYTE
_LEAST_WORKER_MEMORY = 1024 * MEGABYTE
CGROUP = Path("/sys/fs/cgroup")


@dataclass(frozen=True)
class PoolLimits:
    workers: int
    memory: int
    timeout: float

    @classmethod
    def fitted(
        cls, workers: int | None = None, memory: int | None = None, timeout: float = 600
    ) -> PoolLimits:
        """Fill in what was left unset, so that all workers together get half the memory; NiFi needs the rest."""
        budget = usable_memory() // 2
        workers = workers or max(1, min(usable_cores(), budget // (memory or _LEAST_WORKER_MEMORY)))
        memory = memory or max(_LEAST_WORKER_MEMORY, min(_USUAL_WORKER_MEMORY, budget // workers))
        return cls(workers, memory, timeout)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _cgroup_numbers("cpu.max") or _cgroup_numbers("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us")
    return min(cores, math.ceil(quota[0] / quota[1])) if quota else cores


def usable_memory() -> int:
    import psutil

    caps = _cgroup_numbers("memory.max") or _cgroup_numbers("memory/memory.limit_in_bytes")
    return min([psutil.virtual_memory().total, *caps])


def _cgroup_numbers(*names: str) -> list[int]:
    """Empty where the files are absent or say "no limit", which is `max` or -1."""
    try:
        words = [word for name in names for word in (CGROUP / name).read_text().split()]
    except OSError:
        return []
    return [int(word) for word in words] if all(word.isdecimal() for word in words) else []


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:.4g} MB" if size >= MEGABYTE else f"{size:,.0f} bytes"
