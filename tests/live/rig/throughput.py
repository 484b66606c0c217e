"""Documents a second through one processor in a real NiFi."""

import contextlib
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.bench.measure import Stopwatch, peak_megabytes, process_tree


@dataclass
class Throughput:
    """CPU and memory are those of the JVM, Python and the workers together."""

    documents: int
    wall: float
    cpu: float
    peak_mb: float
    python_peak_mb: float
    counts: dict

    @property
    def per_second(self):
        return self.documents / self.wall

    @property
    def cpu_ms(self):
        """For each document."""
        return 1000 * self.cpu / self.documents


class Meter:
    """One running processor, to be measured any number of times. Leaving a `with` block removes it.

    `properties` may be a function of the flow, to make services. `config` is as in `Processor.configure`.
    """

    def __init__(self, nifi, kind, properties, *, tasks=1, timeout=600, **config):
        self.nifi, self.flow, self.timeout = nifi, nifi.flow("throughput"), timeout
        try:
            self._build(kind, properties(self.flow) if callable(properties) else properties, tasks, config)
        except BaseException:
            self.flow.remove()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.flow.remove()

    def measure(self, documents, copies=1):
        """Queues `copies` of each document at once, and times the processor until the queue is empty.

        A document is its content, or (content, attributes). Check `counts`: failing is quick.
        """
        self.flow.empty_queues()
        # The feed commits all that it finds in one go. Stopping the processor instead would undo its warm-up.
        self._feed.processor.stop()
        for document in documents:
            content, attributes = document if isinstance(document, tuple) else (document, {})
            self._feed.put(content, attributes, copies)
        python = self.processor.python_pid() if self.processor.in_python else None
        for process in [psutil.Process(self.nifi.pid), *(process_tree(python) if python else [])]:
            # Resets the peak, which an earlier measurement may have left.
            with contextlib.suppress(FileNotFoundError):
                Path(f"/proc/{process.pid}/clear_refs").write_text("5")
        self._feed.processor.start()
        self._feed.flush(pause=0.005)
        with Stopwatch(self.nifi.pid) as watch:
            _wait_until_empty(self._feed.connection, self.timeout)
        counts = {name: count for name, queue in self._outputs.items() if (count := queue.count())}
        python_mb = peak_megabytes(python) if python else 0
        java_mb = peak_megabytes(self.nifi.pid) - sum(map(peak_megabytes, self.nifi.python_pids()))
        total = len(documents) * copies
        return Throughput(total, watch.wall, watch.cpu, java_mb + python_mb, python_mb, counts)

    def _build(self, kind, properties, tasks, config):
        processor = self.processor = self.flow.add(kind, properties, tasks=tasks, **config)
        if processor.component()["supportsBatching"] and "runDurationMillis" not in config:
            processor.configure(runDurationMillis=25)
        kept = [name for name in processor.relationships if name.lower() != "original"]
        processor.configure(autoTerminatedRelationships=sorted(set(processor.relationships) - set(kept)))
        sink = self.flow.add("rig.Collect", {"Folder": "never started"})
        self._outputs = {name: self.flow.connect(processor, sink, name) for name in kept}
        self._feed = self.flow.feed(processor)
        processor.start()


def throughput(nifi, kind, properties, documents, *, copies=1, tasks=1, warm_up=None, **options):
    """One measurement with a `Meter`, after `warm_up` untimed FlowFiles: by default a fifth as many."""
    documents = list(documents)
    warm_up = max(len(documents) * copies // 5, tasks) if warm_up is None else warm_up
    with Meter(nifi, kind, properties, tasks=tasks, **options) as meter:
        if warm_up:
            meter.measure(documents[:warm_up], max(warm_up // len(documents), 1))
        return meter.measure(documents, copies)


def _wait_until_empty(connection, timeout):
    """Asks seldom while much is left, since asking costs NiFi time, and often near the end."""
    start, first = time.monotonic(), connection.count()
    while left := connection.count():
        elapsed = time.monotonic() - start
        if elapsed > timeout:
            raise TimeoutError(f"{left} FlowFiles were still queued after {timeout} s")
        remaining = elapsed * left / max(first - left, 1)
        time.sleep(min(max(remaining / 3, 0.005), elapsed / 2, 0.5))
