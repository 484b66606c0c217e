"""FlowFiles in and out of NiFi, through folders that Feed.java and Collect.java watch.

A spool file is a 32-bit number (copies to make, or whether it was penalized), the count of attributes, each
name and value as a length and UTF-8, and then the content.
"""

import itertools
import struct
import tempfile
from pathlib import Path

from docenrich.testing import FlowFile
from tests.live.rig.process import wait_for

NUMBER = struct.Struct(">i")


class Spool:
    def __init__(self, flow, kind, **config):
        self.folder = Path(tempfile.mkdtemp(dir=flow.nifi.home / "spool"))
        self.processor = flow.add(f"rig.{kind}", {"Folder": self.folder}, **config)

    def _files(self):
        return sorted(self.folder.glob("[!.]*"))


class Feed(Spool):
    """Fills `self.connection`. It runs from the moment it is made."""

    def __init__(self, flow, destination, **connection):
        super().__init__(flow, "Feed", schedulingPeriod="30 ms")
        self.connection = flow.connect(self.processor, destination, **connection)
        self._numbers = itertools.count()
        self.processor.start()

    def put(self, content=b"", attributes=None, copies=1):
        """Copies share their content in NiFi's repository, so thousands of them cost little."""
        texts = [str(text).encode() for pair in (attributes or {}).items() for text in pair]
        draft = self.folder / ".draft"
        with draft.open("wb") as file:
            file.write(NUMBER.pack(copies) + NUMBER.pack(len(texts) // 2))
            file.writelines(NUMBER.pack(len(text)) + text for text in texts)
            file.write(content.encode() if isinstance(content, str) else content)
        draft.rename(self.folder / f"{next(self._numbers):012}")

    def flush(self, pause=0.5):
        """Waits until everything that was put has entered the queue."""
        wait_for(lambda: not self._files(), "the feed to be taken in", longest_pause=pause)


class Collector(Spool):
    """Drains `self.connection`. It runs from the moment it is made."""

    def __init__(self, flow, source, relationship):
        super().__init__(flow, "Collect")
        self.relationship = relationship
        self.connection = flow.connect(source, self.processor, relationship)
        self._read = {}
        self.processor.start()

    def count(self):
        return len(self._files())

    def flowfiles(self):
        """All that have arrived, in order, as the harness's FlowFile with NiFi's serial `number`."""
        for path in self._files():
            if path.name not in self._read:
                self._read[path.name] = self._parse(path)
        return [self._read[name] for name in sorted(self._read)]

    def wait(self, count=1, timeout=180):
        """All that have arrived, once there are at least `count`."""
        wait_for(
            lambda: self.count() >= count,
            lambda: f"{count} on {self.relationship}; {self.count()} came",
            timeout,
        )
        return self.flowfiles()

    def clear(self):
        for path in self._files():
            path.unlink()
        self._read.clear()

    def _parse(self, path):
        with path.open("rb") as file:

            def number():
                return NUMBER.unpack(file.read(NUMBER.size))[0]

            penalized = bool(number())
            texts = [file.read(number()).decode() for _ in range(2 * number())]
            attributes = dict(zip(texts[::2], texts[1::2], strict=True))
            flowfile = FlowFile(file.read(), attributes, self.relationship, penalized)
        flowfile.number = int(path.suffix[1:])
        return flowfile
