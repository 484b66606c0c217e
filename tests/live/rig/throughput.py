"""Documents a second through one processor in a real NiFi."""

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


def throughput(nifi, kind, properties, documents, *, copies=1, tasks=1, warm_up=None, timeout=600, **config):
    """Fills a queue with `copies` of each document, then times the processor until the queue is empty.

    A document is its content, or (content, attributes). `properties` may be a function of the flow, to make
    services. First, untimed, `warm_up` FlowFiles go through: by default a fifth as many. `counts` tells where
    the timed ones went, so check it: failing is quick.
    """
    documents = [item if isinstance(item, tuple) else (item, {}) for item in documents]
    total = len(documents) * copies
    warm_up = max(total // 5, tasks) if warm_up is None else warm_up
    with nifi.flow("throughput") as flow:
        values = properties(flow) if callable(properties) else properties
        processor = flow.add(kind, values, tasks=tasks, **config)
        if processor.component()["supportsBatching"] and "runDurationMillis" not in config:
            processor.configure(runDurationMillis=25)
        kept = [name for name in processor.relationships if name.lower() != "original"]
        processor.configure(autoTerminatedRelationships=sorted(set(processor.relationships) - set(kept)))
        sink = flow.add("rig.Collect", {"Folder": "never started"})
        outputs = {name: flow.connect(processor, sink, name) for name in kept}
        feed = flow.feed(processor)
        processor.start()

        # The feed commits all that it finds in one go. Stopping the processor instead would undo the warm-up.
        def run(batch, copies):
            feed.processor.stop()
            for content, attributes in batch:
                feed.put(content, attributes, copies)
            feed.processor.start()
            feed.flush(pause=0.005)
            with Stopwatch(nifi.pid) as watch:
                _wait_until_empty(feed.connection, timeout)
            return watch

        if warm_up:
            run(documents[:warm_up], max(warm_up // len(documents), 1))
        before = {name: connection.count() for name, connection in outputs.items()}
        in_python = processor.component()["bundle"]["artifact"] == "python-extensions"
        python = process_tree(processor.python_pid()) if in_python else []
        for process in [psutil.Process(nifi.pid), *python]:
            # Resets the peak, which an earlier measurement may have left.
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")
        watch = run(documents, copies)
        counts = {name: count for name, queue in outputs.items() if (count := queue.count() - before[name])}
        python_mb = peak_megabytes(processor.python_pid()) if in_python else 0
        java_mb = peak_megabytes(nifi.pid) - sum(map(peak_megabytes, nifi.python_pids()))
        return Throughput(total, watch.wall, watch.cpu, java_mb + python_mb, python_mb, counts)


def _wait_until_empty(connection, timeout):
    """Asks seldom while much is left, since asking costs NiFi time, and often near the end."""
    start, first = time.monotonic(), connection.count()
    while left := connection.count():
        elapsed = time.monotonic() - start
        if elapsed > timeout:
            raise TimeoutError(f"{left} FlowFiles were still queued after {timeout} s")
        remaining = elapsed * left / max(first - left, 1)
        time.sleep(min(max(remaining / 3, 0.005), elapsed / 2, 0.5))
