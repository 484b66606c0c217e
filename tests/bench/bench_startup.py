"""How soon each processor is ready in a new NiFi: the wall time from adding it to the canvas until NiFi has
validated its settings. That takes in the start of its Python process, and the compiling of whatever no earlier
processor has imported. The engines get the sample taxonomy and the built-in policy, and a second row times their
first document, which starts a worker where they have one.
"""

import time

from tests.bench.measure import Row
from tests.live.rig.nifi import SAMPLES, NiFi
from tests.live.rig.runner import LiveRunner

from narbuild.modules import processor_names  # isort: skip (the rig puts it on the path)

TAXONOMY = {"Taxonomy": SAMPLES / "taxonomy.ttl"}
ENGINES = {
    "EnrichDocument": (TAXONOMY, "site-survey.pdf"),
    "ClassifyText": (TAXONOMY, "refund-request.eml"),
    "ExtractDocument": ({}, "site-survey.pdf"),
    "RedactText": ({}, "refund-request.eml"),
    "RecognizeText": ({}, "claim-scan.png"),
}


def rows():
    with NiFi(benchmark=True, probes=False) as nifi:
        # NiFi's own first request for a processor is slow.
        nifi.flow().add("LogAttribute").validate()
        for name in dict.fromkeys([*ENGINES, *processor_names()]):
            properties, sample = ENGINES.get(name, ({}, None))
            with nifi.flow() as flow:
                start = time.perf_counter()
                flow.add(name, properties).validate()
                seconds = time.perf_counter() - start
            target = "" if name == "RecognizeText" else "3 s at most"
            yield Row(name, "added until validated", "s", seconds, target=target, interface="NiFi")
            if sample:
                with LiveRunner(nifi, name, properties) as runner:
                    start = time.perf_counter()
                    result = runner.process((SAMPLES / sample).read_bytes())
                    seconds = time.perf_counter() - start
                assert result.relationship == "success", result.attributes
                yield Row(name, "started until the first result", "s", seconds, interface="NiFi")
