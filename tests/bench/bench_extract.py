"""ExtractDocument runs in the harness with one task and one worker. The peer is a Tika 3.3.2 server with a 512 MB
heap, asked for `/rmeta/body` over one connection. Neither reads scans. CPU time is that of the harness and its worker
for ExtractDocument, and of the server alone for Tika, whose client is not counted.

The corpus is 84 of Tika's own test documents, scored by the strings that Tika's tests expect. Tika is warmed by 60
passes, which is most of this benchmark's time. The two then take turns for five passes, and each one's figure for a
group of files is that of its median pass. Four of the Office files have a password, and hashing it 50,000 or 100,000
times is nearly all of their cost, so they are also shown apart. The 7z archive's key is derived once per password.

The long PDF and the long sheet are generated. Each is timed at its full size and at a tenth of it, best of two.

EnrichDocument, with the built-in policy and AGROVOC, is set against that Tika, Presidio (patterns only) and Annif's
MLLM in a row, each given the text of the one before. All are warm. The documents are the corpus without its encrypted
files, and five FAO reports as HTML.
"""

import contextlib
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import httpx
import psutil

from docenrich.testing import Runner
from tests.bench.chain import chain_rows
from tests.bench.measure import Row
from tests.extract.builders import long_pdf, long_sheet
from tests.extract.scoring import documents, missing
from tests.live.rig.tika import Tika

WARM_PASSES = 60
PASSES = 5
PEER = "Tika 3.3.2"
RATE = "documents per CPU second"
OFFICE = ("doc", "docx", "xls", "xlsx", "ppt", "pptx")
TARGETS = {"all files": "2x", "Office": "3x", "html": "3x", "pdf": "1.5x"}


def cpu_clock(pid):
    """Linux's CPU clock of another process, which unlike psutil's figure is finer than 10 ms."""
    return time.clock_gettime(~pid << 3 | 2)


class Ours:
    def __init__(self, stack):
        self.stack, self.runners = stack, {}

    def __call__(self, content, password=None):
        """The text, and the CPU seconds that it took."""
        if password not in self.runners:
            others = set(psutil.Process().children())
            properties = {"Read Scans": False} | ({"Password": password} if password else {})
            runner = self.stack.enter_context(Runner("ExtractDocument", properties))
            runner.process("Starts the worker.")
            (worker,) = set(psutil.Process().children()) - others
            self.runners[password] = runner, worker.pid
        runner, worker = self.runners[password]
        runner.clear()
        before = time.process_time() + cpu_clock(worker)
        result = runner.process(content)
        spent = time.process_time() + cpu_clock(worker) - before
        assert result.relationship == "success", result.attributes
        return result.text, spent


class Theirs:
    def __init__(self, stack):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.tika = stack.enter_context(Tika(folder, flags=[]))
        self.http = stack.enter_context(httpx.Client(base_url=self.tika.url, timeout=600, trust_env=False))

    def __call__(self, content, password=None):
        headers = {"Accept": "application/json"} | ({"Password": password} if password else {})
        before = cpu_clock(self.tika.pid)
        answer = self.http.put("/rmeta/body", content=content, headers=headers).raise_for_status()
        spent = cpu_clock(self.tika.pid) - before
        return "\n".join(part.get("X-TIKA:content", "") for part in answer.json()), spent


def groups_of(content, expected):
    kind = expected["format"]
    if kind not in OFFICE:
        return ["all files", kind]
    locked = "EncryptedPackage".encode("utf-16-le") in content
    return ["all files", "Office", kind, f"Office {'with' if locked else 'without'} a password"]


def one_pass(extractor, corpus):
    """CPU seconds by group, and the share of the expected strings that was found."""
    spent, missed = defaultdict(float), 0
    for _, content, expected in corpus:
        text, seconds = extractor(content, expected.get("password"))
        missed += len(missing(text, expected))
        for group in groups_of(content, expected):
            spent[group] += seconds
    return spent, 100 - 100 * missed / sum(len(expected["contains"]) for *_, expected in corpus)


def corpus_rows(ours, theirs):
    corpus = documents()
    for _ in range(WARM_PASSES):
        _, their_score = one_pass(theirs, corpus)
    _, our_score = one_pass(ours, corpus)
    yield Row("ExtractDocument", "expected strings", "% found", our_score, PEER, their_score, "95%")

    turns = [[one_pass(extractor, corpus)[0] for extractor in (ours, theirs)] for _ in range(PASSES)]
    members = [group for _, content, expected in corpus for group in groups_of(content, expected)]
    for group in sorted(set(members), key=lambda group: (group not in TARGETS, group != "all files", group)):
        count = members.count(group)
        mine, peer = (count / statistics.median(turn[side][group] for turn in turns) for side in (0, 1))
        target = "" if "password" in group else TARGETS.get("Office" if group in OFFICE else group, "1x")
        yield Row("ExtractDocument", f"{group} ({count})", RATE, mine, PEER, peer, target, cpu_ms=1000 / mine)


def long_rows(ours, theirs):
    for case, make, size, unit in (("PDF", long_pdf, 1_000, "pages"), ("sheet", long_sheet, 200_000, "rows")):
        short, long = make(size // 10), make(size)
        tenth, whole, peer = (
            min(extractor(content)[1] for _ in range(2))
            for extractor, content in ((ours, short), (ours, long), (theirs, long))
        )
        name = f"{case} of {size:,} {unit}"
        yield Row(
            "ExtractDocument",
            name,
            f"{unit} per CPU second",
            size / whole,
            PEER,
            size / peer,
            cpu_ms=1000 * whole,
        )
        yield Row(
            "ExtractDocument", name, "times the CPU of a tenth of it", whole / tenth, target="at most 12"
        )


def rows():
    with contextlib.ExitStack() as stack:
        ours, theirs = Ours(stack), Theirs(stack)
        yield from corpus_rows(ours, theirs)
        yield from long_rows(ours, theirs)
        yield from chain_rows(theirs)
