"""A real Tika server on loopback."""

from tests.live.rig.java import LIGHT_JVM, artifacts, java
from tests.live.rig.process import Server, answers, free_port

VERSIONS = ("2.9.1", "3.3.2")


class Tika:
    """`with Tika(folder) as tika:` gives `url` and `pid`. After `kill`, `start` listens on the same port."""

    def __init__(self, folder, version=VERSIONS[-1], flags=LIGHT_JVM):
        (jar,) = artifacts(f"org.apache.tika:tika-server-standard:{version}").glob("*.jar")
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = folder / f"tika-{version}.log"
        # Tesseract, where it is installed, would make results and timings depend on the machine.
        self._environment = {"PATH": str(folder), "LANG": "C.UTF-8"}
        self._command = [java(), "-Xmx512m", f"-Djava.io.tmpdir={folder}", *flags, "-jar", jar]
        self._command += ["-h", "127.0.0.1", "-p", self.port, "-noFork"]

    def start(self):
        self._server = Server(self._command, self._log, env=self._environment)
        self.pid = self._server.pid
        self._server.wait_until(lambda: answers(f"{self.url}/version"), "Tika to answer")
        return self

    def kill(self):
        self._server.kill()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
