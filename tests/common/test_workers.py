import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from docenrich.common import limits
from docenrich.common.errors import DocenrichError, DocumentError, OutageError
from docenrich.common.limits import MEGABYTE, PoolLimits
from docenrich.common.workers import WorkerPool
from tests.common import tasks
from tests.corpora import ROOT
from tests.live.rig.process import wait_for


@pytest.fixture
def pool():
    with closing(WorkerPool(PoolLimits(2, 256 * MEGABYTE, 120))) as pool:
        yield pool


def error_of(pool, *call):
    with pytest.raises(DocenrichError) as caught:
        pool.call(*call)
    return caught.value


def ended(pid):
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_workers_are_reused_and_end_with_the_pool(pool):
    pid = pool.call(os.getpid)
    assert pid == pool.call(os.getpid) != os.getpid()
    pool.close()
    assert not psutil.pid_exists(pid)
    assert isinstance(error_of(pool, os.getpid), OutageError)


def test_no_more_workers_than_the_limit(pool):
    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(lambda _: pool.call(os.getpid), range(60)))) <= 2


def test_large_values_travel_whole(pool):
    assert pool.call(bytes.upper, b"ab" * 5_000_000) == b"AB" * 5_000_000


def test_our_errors_keep_their_type(pool):
    error = error_of(pool, tasks.refuse)
    assert (type(error), error.code, error.message) == (DocumentError, "input.too_large", "too large")


def test_foreign_errors_and_output_quote_nothing(pool, capfd):
    error = error_of(pool, tasks.leak, "secret")
    assert error.code == "internal.error"
    assert "ValueError at tasks.py" in error.message
    assert "secret" not in error.message + "".join(capfd.readouterr())


@pytest.mark.parametrize(
    ("call", "code"), [((tasks.crash,), "worker.crashed"), ((tasks.allocate, 500), "worker.memory")]
)
def test_a_bad_document_costs_only_itself(pool, call, code):
    assert error_of(pool, *call).code == code
    assert pool.call(tasks.allocate, 1) == MEGABYTE


def test_a_worker_killed_from_outside_costs_nothing(pool, tmp_path):
    assert pool.call(tasks.crash_once, tmp_path / "marker") == "done"


def test_a_hang_meets_the_deadline():
    with closing(WorkerPool(PoolLimits(1, 256 * MEGABYTE, 0.5))) as pool:
        before = set(psutil.Process().children())
        assert error_of(pool, tasks.hang_holding_the_gil).code == "worker.timeout"
        assert set(psutil.Process().children()) <= before


def test_a_hung_worker_does_not_outlive_a_killed_parent(tmp_path):
    marker = tmp_path / "pid"
    program = (
        "import sys; from docenrich.common.workers import *; from tests.common import tasks;"
        "sys.path.append(sys.argv[2]); WorkerPool(PoolLimits.fitted()).call(tasks.hang_holding_the_gil, sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", program, marker, ROOT], cwd=ROOT) as parent:
        try:
            worker = int(wait_for(lambda: marker.exists() and marker.read_text(), "the worker to start", 60))
        finally:
            parent.kill()
    assert wait_for(lambda: ended(worker), "the worker to end", 30)


@pytest.mark.parametrize(
    "files",
    [
        {"cpu.max": "100000 100000", "memory.max": str(3 << 30)},
        {
            "cpu/cpu.cfs_quota_us": "50000",
            "cpu/cpu.cfs_period_us": "100000",
            "memory/memory.limit_in_bytes": str(3 << 30),
        },
    ],
)
def test_defaults_respect_a_container(tmp_path, monkeypatch, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content + "\n")
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    assert PoolLimits.fitted() == PoolLimits(1, 1536 * MEGABYTE, 600)


def test_an_unlimited_container_gets_every_core(tmp_path, monkeypatch):
    (tmp_path / "cpu.max").write_text("max 100000\n")
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    assert limits.usable_cores() == len(os.sched_getaffinity(0))
