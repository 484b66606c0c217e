"""The steps of docs/upgrading.md, under a flow that has queued FlowFiles, a secret and GetSolr's state."""

import json

import pytest

from docenrich import __version__
from tests.live.rig.nifi import NiFi, build_nar
from tests.live.rig.process import wait_for

NEXT = "99.0.0"
STRATEGY = {"strategy": "RANDOM_REPLACE", "replacementScope": "CONTEXT"}
POLICY = json.dumps({"identifiers": {"emailAddress": {"emailAddressFilterStrategies": [STRATEGY]}}})
ADDRESS = "someone@example.com"


class Pipeline:
    """GetSolr into RedactText. Each round leaves documents in the queue between them, for the next release."""

    def __init__(self, nifi, solr):
        self.solr, self.core, self.flow = solr, solr.create(), nifi.flow()
        reading = {**solr.properties(self.core), "Date Field": "seen_dt", "Return Type": "Records"}
        self.get = self.flow.add("GetSolr", reading, schedulingPeriod="200 ms")
        secret = {"Policy": POLICY, "Pseudonym Key": "a key for this test alone", "Context": "all"}
        self.redact = self.flow.add("RedactText", secret, terminate=["original", "failure", "retry"])
        self.queue = self.flow.connect(self.get, self.redact)
        self.out = self.flow.collect(self.redact)
        self.added = []

    def fill_queue(self):
        names = [f"doc{len(self.added) + number:03}" for number in range(20)]
        date = f"2024-05-{len(self.added) // 20 + 1:02}T00:00:00Z"
        self.solr.add(self.core, [{"id": name, "seen_dt": date, "mail_s": ADDRESS} for name in names])
        self.added += names
        queued = self.queue.count()
        self.get.start()
        wait_for(lambda: self.queue.count() > queued, "GetSolr to fetch")
        self.get.stop()

    def drain_and_check(self, version):
        assert {p.component()["bundle"]["version"] for p in (self.get, self.redact)} == {version}
        assert self.queue.count() == 1
        self.fill_queue()
        self.redact.start()
        # A shutdown just after an edit can save every processor as stopped.
        self.out.processor.start()
        wait_for(lambda: not self.queue.count() and not self.flow.queued(), "the queues to drain")
        self.redact.stop()
        records = [record for flowfile in self.out.flowfiles() for record in flowfile.json_lines()]
        assert [record["id"] for record in records] == self.added
        (pseudonym,) = {record["mail_s"] for record in records}
        assert pseudonym != ADDRESS
        self.fill_queue()

    def change_version(self, version):
        for processor in (self.get, self.redact):
            bundle = {**processor.component()["bundle"], "version": version}
            processor.rest.update(processor.path, bundle=bundle)


@pytest.mark.timeout(900)
def test_upgrade_and_roll_back(solr, tmp_path):
    current = build_nar(tmp_path, None, "--slim")
    following = build_nar(tmp_path, None, "--slim", "--version", NEXT)
    with NiFi(nar=current, probes=False) as nifi:
        pipeline = Pipeline(nifi, solr)
        pipeline.fill_queue()

        # extensions/ is how the Docker image loads NARs.
        for nar, folder, version in [(following, "extensions", NEXT), (current, "lib", __version__)]:
            nifi.stop()
            nifi.install(nar, folder=folder)
            nifi.start()
            pipeline.drain_and_check(version)

        # Without a restart: both releases side by side, and Change Version on each processor.
        nifi.install(following, folder="extensions", keep_others=True)
        wait_for(lambda: NEXT in [t["bundle"]["version"] for t in nifi.processor_types()], "the NAR to load")
        for version in (NEXT, __version__):
            pipeline.change_version(version)
            pipeline.drain_and_check(version)
