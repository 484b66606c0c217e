"""Runs a NiFi with the NAR and the sample flow on its canvas, until Ctrl-C."""

import argparse
import contextlib
import shutil
import signal

from narbuild.cache import ROOT
from tests.live.rig.nifi import SAMPLES, NiFi

SAMPLE_FLOW = ROOT / "docs" / "flows" / "folder-to-solr.json"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.live.rig", description=__doc__)
    parser.add_argument("--port", type=int, help="the canvas's port; by default a free one")
    port = parser.parse_args().port
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(
        "Building the NAR and starting NiFi. The first time, NiFi is fetched from Maven Central.", flush=True
    )
    with contextlib.suppress(KeyboardInterrupt), NiFi(benchmark=True, probes=False, port=port) as nifi:
        documents = shutil.copytree(SAMPLES, nifi.home / "documents", ignore=shutil.ignore_patterns("*.ttl"))
        nifi.import_flow(SAMPLE_FLOW, {"Input Folder": documents, "Taxonomy": SAMPLES / "taxonomy.ttl"})
        print(f"Canvas:       {nifi.url}/nifi/\nInput Folder: {documents}\nLog:          {nifi.log_file}")
        print("Ctrl-C stops NiFi and deletes its flow. Download what you want to keep first.", flush=True)
        nifi.server.process.wait()
        raise SystemExit(f"NiFi ended:\n{nifi.server.log_tail()}")


if __name__ == "__main__":
    main()
