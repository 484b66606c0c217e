"""Which Python process holds which processor. NiFi tells only its log."""

import re
from dataclasses import dataclass, field

import psutil

EVENT = re.compile(
    r"^\S+ \w+ \[(?P<thread>[^\]]*)\] \S+ (?:"
    r"In order to create Python Processor of type (?P<kind>\w+), launching"
    r"|Python Process Process\[pid=(?P<died>\d+).* died unexpectedly"
    r"|Successfully started and pinged .*\[pid=(?P<started>\d+))",
    re.MULTILINE,
)


@dataclass
class Place:
    """A process and those that replace it. NiFi keeps the first of each type, and uses it again."""

    kind: str
    pid: int = 0
    owner: str = ""

    def alive(self):
        return bool(self.pid) and psutil.pid_exists(self.pid)


@dataclass
class Pythons:
    offset: int
    places: list = field(default_factory=list)
    starting: dict = field(default_factory=dict)

    def pid(self, log, identifier, kind):
        """The processor's process, or None while there is none. Like NiFi, takes the first free one."""
        self._read(log)
        owned = [place for place in self.places if place.owner == identifier]
        free = [place for place in self.places if place.kind == kind and not place.owner and place.alive()]
        for place in (owned or free)[:1]:
            place.owner = identifier
            return place.pid if place.alive() else None
        return None

    def release(self, identifiers):
        for place in self.places:
            if place.owner in identifiers:
                place.owner = ""

    def _read(self, log):
        with log.open("rb") as file:
            file.seek(self.offset)
            lines = file.read().rpartition(b"\n")[0]
        self.offset += len(lines)
        for event in EVENT.finditer(lines.decode(errors="replace")):
            if event["kind"]:
                self.places.append(Place(event["kind"]))
                self.starting[event["thread"]] = self.places[-1]
            elif event["died"]:
                dead = (place for place in self.places if place.pid == int(event["died"]))
                self.starting[event["thread"]] = next(dead, None)
            elif place := self.starting.pop(event["thread"], None):
                place.pid = int(event["started"])
