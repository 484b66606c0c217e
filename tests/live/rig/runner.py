"""The harness runner's vocabulary, on a real NiFi, so that one test can run against both."""

import re
from types import SimpleNamespace

from docenrich.testing import InvalidProcessor, LogLine, ProvenanceEvent, RolledBack
from docenrich.testing.records import STAND_INS
from tests.live.rig.process import wait_for

ROLLED_BACK = re.compile(r"Processing (failed|halted)")


class LiveRunner:
    """One processor, stopped between runs only when a property changes. Every relationship is collected.

    `processor` is a name, or a probe's class or file. A Record Reader is given as for the harness, or as the
    result of `runner.flow.service(...)`. `config` is as in `Processor.configure`.
    """

    def __init__(self, nifi, processor, properties=None, *, auto_terminate=(), **config):
        self.nifi, self.flow = nifi, nifi.flow()
        self.name = str(getattr(processor, "__name__", processor)).rpartition("/")[2].removesuffix(".py")
        self.running = False
        self._auto_terminate = list(auto_terminate)
        self._waiting, self._collectors, self._threads = [], {}, 1
        self._log_offset = nifi.log_file.stat().st_size
        self._last_event = -1
        try:
            config = {"penaltyDuration": "50 ms", "yieldDuration": "50 ms", **config}
            self.processor = self.flow.add(self.name, **config)
            self.is_source = self.processor.component()["inputRequirement"] == "INPUT_FORBIDDEN"
            self.feed = None if self.is_source else self.flow.feed(self.processor)
            self._configure(properties or {})
        except BaseException:
            self.flow.remove()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.flow.remove()

    @property
    def descriptors(self):
        return self.processor.descriptors

    @property
    def relationships(self):
        return self.processor.relationships

    @property
    def logs(self):
        """The first line of each of the processor's messages, at `info` or above."""
        pattern = rf"^\S+ (\w+) \[.*?\] \S+\.processors?\.\S+ \w+\[[^\]]*id={self.processor.id}\] (.*)"
        lines = re.findall(pattern, self.nifi.log(self._log_offset), re.MULTILINE)
        return [LogLine(level.lower(), message) for level, message in lines]

    @property
    def provenance(self):
        """The SEND events. NiFi indexes them late, so wait for those that you expect."""
        return [
            ProvenanceEvent("SEND", event["flowFileUuid"], event["transitUri"], event.get("eventDuration"))
            for event in self.processor.provenance("SEND")
            if event["eventId"] > self._last_event
        ]

    @property
    def state(self):
        return SimpleNamespace(cluster=self.processor.state("cluster"), local=self.processor.state("local"))

    def set_property(self, name, value):
        self.stop()
        descriptor = self.descriptors.get(getattr(name, "name", name), {})
        # NiFi ignores a request to unset a required property. The canvas sends its default instead.
        if value is None and descriptor.get("required"):
            value = descriptor.get("defaultValue")
        self._configure({name: value})

    def validate(self):
        return self.processor.validate()

    def start(self):
        if not self.running:
            self._check()
            self.processor.start()
            self.running = True

    def stop(self):
        if self.running:
            self.processor.stop()
            self.running = False

    def restart(self):
        """Kills the Python process, and waits for NiFi to replace it."""
        self.processor.kill_python()

    def enqueue(self, content=b"", attributes=None):
        self._waiting.append((content, attributes))

    def run(self, *, threads=1, iterations=1, timeout=240):
        """Returns when all that was enqueued has come out. A source is triggered `iterations` times."""
        if threads != self._threads:
            self.stop()
            self.processor.configure(concurrentlySchedulableTaskCount=threads)
            self._threads = threads
        if self.is_source:
            self._check()
            for _ in range(iterations):
                self.processor.run_once()
        else:
            self._drain(timeout)
        wait_for(lambda: not self.flow.queued(), "the output to be collected", timeout)

    def process(self, content=b"", attributes=None):
        """Runs one FlowFile through, and returns the main output."""
        before = {flowfile.uuid for flowfile in self.output()}
        self.enqueue(content, attributes)
        self.run()
        new = [flowfile for flowfile in self.output() if flowfile.uuid not in before]
        # The main output is the input FlowFile itself; the others are its children, and are made later.
        return min(new, key=lambda flowfile: (flowfile.relationship == "original", flowfile.number))

    def output(self, relationship=None):
        collectors = [self._collectors[relationship]] if relationship else self._collectors.values()
        return [flowfile for collector in collectors for flowfile in collector.flowfiles()]

    def clear(self):
        for collector in self._collectors.values():
            collector.clear()
        self._log_offset = self.nifi.log_file.stat().st_size
        self._last_event = max((event["eventId"] for event in self.processor.provenance()), default=-1)

    def _check(self):
        if problems := self.validate():
            raise InvalidProcessor(self.name, problems)

    def _drain(self, timeout):
        self.start()
        offset = self.nifi.log_file.stat().st_size
        while self._waiting:
            self.feed.put(*self._waiting.pop(0))
        self.feed.flush()

        def done():
            for line in self.nifi.log(offset).splitlines():
                if self.processor.id in line and ROLLED_BACK.search(line):
                    self.stop()
                    raise RolledBack(line)
            return not self.feed.connection.count()

        wait_for(done, lambda: f"{self.name} to take its input:\n{self.nifi.server.log_tail()}", timeout)

    def _configure(self, properties):
        values = {name: self._value(value) for name, value in properties.items()}
        self.processor.configure(values, autoTerminatedRelationships=self._auto_terminate)
        for name in self.relationships:
            if name not in self._collectors and name not in self._auto_terminate:
                self._collectors[name] = self.flow.collect(self.processor, name)

    def _value(self, value):
        for name, stand_in in STAND_INS.items():
            if type(value) is type(stand_in) or (isinstance(value, str) and value == name):
                return self.flow.service(name)
        return value
