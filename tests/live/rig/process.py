"""Free ports, waiting, and server processes that do not outlive their test."""

import contextlib
import random
import socket
import subprocess
import time
from pathlib import Path

import httpx

_handed_out = set()


def free_port(count=1):
    """The first of `count` free ports in a row, below the range that outgoing connections draw from."""
    while True:
        first = random.SystemRandom().randrange(10_000, 32_000)
        ports = range(first, first + count)
        if _handed_out.isdisjoint(ports) and all(map(_is_free, ports)):
            _handed_out.update(ports)
            return first


def _is_free(port):
    with socket.socket() as probe, contextlib.suppress(OSError):
        probe.bind(("127.0.0.1", port))
        return True
    return False


def wait_for(condition, what, timeout=180, longest_pause=0.5):
    """Polls, ever less often, until `condition()` is truthy, and returns that. `what` may be a function."""
    deadline, pause = time.monotonic() + timeout, min(0.02, longest_pause)
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what() if callable(what) else what}")
        time.sleep(pause)
        pause = min(pause * 1.3, longest_pause)
    return value


def answers(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(url, timeout=10, trust_env=False, verify=False).is_success
    return False


def janitor(*command):
    """Runs a command when its `stdin` gets a line or is closed, as it is when this process ends, however abruptly."""
    script = ["sh", "-c", 'read _; "$@"', "janitor", *map(str, command)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(script, stdin=subprocess.PIPE, start_new_session=True, **quiet)


class Server:
    """A command in a process group of its own, writing to the file `log`. `options` go to Popen."""

    def __init__(self, command, log, **options):
        self.log = Path(log)
        with self.log.open("ab") as output:
            options = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **options}
            self.process = subprocess.Popen(list(map(str, command)), start_new_session=True, **options)
        self.pid = self.process.pid
        self._janitor = janitor("kill", "-9", f"-{self.pid}")

    def wait_until(self, condition, what, timeout=300):
        """Like `wait_for`, but gives up at once, showing the log, if the server has ended."""

        def check():
            if self.process.poll() is not None:
                raise RuntimeError(f"The server ended before {what}:\n{self.log_tail()}")
            return condition()

        return wait_for(check, lambda: f"{what}:\n{self.log_tail()}", timeout)

    def log_tail(self):
        return self.log.read_text(errors="replace")[-4000:]

    def stop(self, timeout=60):
        """Asks the server to shut down, then ends whatever is left of its group."""
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(timeout)
        self.kill()

    def kill(self):
        if self._janitor.returncode is None:
            self._janitor.communicate(b"\n")
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
