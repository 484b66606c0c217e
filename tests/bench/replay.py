"""A server in a process of its own that gives every request one recorded answer, so clients alone are compared."""

import collections
import multiprocessing

from docenrich.testing import Runner
from docenrich.testing.servers.base import FakeServer


def record(fake, processor, properties, content):
    """The first request that a processor makes of a fake server, its answer, and the number of requests."""
    answers, handle = [], fake.handle
    fake.handle = lambda request: answers.append(handle(request)) or answers[-1]
    with fake, Runner(processor, properties(fake.url)) as runner:
        result = runner.process(content)
    assert "error.code" not in result.attributes, result.attributes
    return fake.requests[0], answers[0], len(fake.requests)


class Replay:
    def __enter__(self):
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        self.url = self._pipe.recv()
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()

    def answer_with(self, response):
        self._pipe.send(response)
        self._pipe.recv()


def _serve(pipe):
    with FakeServer() as server:
        server.requests = collections.deque(maxlen=1)
        pipe.send(server.url)
        while response := pipe.recv():
            server.error(response.status, response.body, response.headers)
            pipe.send("ready")
