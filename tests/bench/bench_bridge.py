"""What it costs to get content out of NiFi and back. A processor on docenrich's base class and one on NiFi's
public Python API each read random bytes and write them back, in the same NiFi, with one task and a full queue.
"""

import random

from tests.bench.measure import Row
from tests.live.rig.nifi import NiFi
from tests.live.rig.throughput import throughput

# Size, our FlowFiles, the peer's, and the target.
CASES = [
    ("10 kB", 10_000, 10_000, 150, "15x"),
    ("1 MB", 10**6, 800, 50, "10x"),
    ("50 MB", 50 * 10**6, 15, 2, "10x"),
]


def rows():
    with NiFi(benchmark=True) as nifi:
        for case, size, our_copies, peer_copies, target in CASES:
            documents = [random.Random(size).randbytes(size)]
            ours = throughput(nifi, "BaseProbe", {}, documents, copies=our_copies)
            peer = throughput(nifi, "PlainCopy", {}, documents, copies=peer_copies)
            assert (ours.counts, peer.counts) == ({"success": our_copies}, {"success": peer_copies})
            figures = (
                ours.per_second,
                "public API",
                peer.per_second,
                target,
                "NiFi",
                ours.cpu_ms,
                ours.peak_mb,
            )
            yield Row("Pass-through", case, "documents/s", *figures)
