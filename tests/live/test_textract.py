import pytest

from docenrich.testing.servers.textract import text_result
from tests.live.rig.process import wait_for
from tests.ocr.aws import Bucket, connection, moto_server, saved_result
from tests.ocr.scans import numbered


@pytest.fixture(scope="module")
def moto():
    with moto_server() as server:
        yield server


def test_the_running_loop_outlives_a_killed_process_and_an_outage(flow, textract_server, moto):
    source, staging = Bucket(moto.s3), Bucket(moto.s3)
    textract_server.polls = 10**9
    textract_server.result = text_result("word " * 1200, "second page")
    properties = {
        **connection(textract_server, moto),
        "Staging Bucket": staging.name,
        "Output Format": "Text",
    }
    processor = flow.add(
        "AnalyzeWithTextract",
        properties,
        terminate=["original"],
        penaltyDuration="300 ms",
        yieldDuration="100 ms",
    )
    flow.connect(processor, processor, "running", "retry")
    # While Python is down, NiFi itself sends queued FlowFiles to failure, with no error attributes.
    triage = flow.add("RouteOnAttribute", {"bad": "${error.retryable:equals('false')}"})
    flow.connect(processor, triage, "failure")
    flow.connect(triage, processor, "unmatched")
    done, failed = flow.collect(processor), flow.collect(triage, "bad")
    feed = flow.feed(processor)
    processor.start()
    triage.start()
    feed.put(b"", source.put("in/a b.pdf", numbered("PDF", 2)))
    feed.put(b"", {**source.put("b.tif", numbered("TIFF", 2)), "s3.key": "b.tif", "filename": "other"})
    feed.put(numbered("PDF", 3), {"filename": "staged.pdf"})
    feed.flush()

    def polls():
        return textract_server.operations().count("GetDocumentTextDetection")

    wait_for(lambda: len(textract_server.jobs) == 3 and polls() >= 6, "three jobs to be polled")
    processor.kill_python()
    before = polls()
    wait_for(lambda: polls() >= before + 3, "polling to resume")
    textract_server.down()
    wait_for(lambda: "server.unreachable" in str(processor.bulletins()), "the outage to be reported")
    textract_server.finish()
    textract_server.up()
    wait_for(lambda: len(done.flowfiles()) + len(failed.flowfiles()) == 3, "the results")

    assert [len(result.text.split()) for result in done.flowfiles()] == [1202] * 3
    assert not any({"error.code", "ocr.job.token"} & set(result.attributes) for result in done.flowfiles())
    assert (textract_server.billed, staging.keys()) == (3, [])


def test_pages_go_one_by_one_and_nifi_reads_the_records(live_runner, textract_server, moto):
    textract_server.result = saved_result("employment-verification")
    runner = live_runner("AnalyzeWithTextract", {**connection(textract_server, moto), "Features": "TABLES"})
    result = runner.process(numbered("PDF", 2))
    assert (result.relationship, result.attributes["ocr.pages"]) == ("success", "2")
    wait_for(lambda: len(runner.provenance) == 2, "a SEND event for each page")

    flow = runner.flow
    services = {"Record Reader": "JsonTreeReader", "Record Writer": "JsonRecordSetWriter"}
    convert = flow.add(
        "ConvertRecord", {name: flow.service(kind) for name, kind in services.items()}, terminate=["failure"]
    )
    feed, converted = flow.feed(convert), flow.collect(convert)
    convert.start()
    feed.put(result.content, {})
    feed.flush()
    (records,) = wait_for(converted.flowfiles, "NiFi's JSON reader to read the records")
    assert [record["text"] for record in records.json()] == [record["text"] for record in result.json_lines()]
