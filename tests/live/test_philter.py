"""RedactWithPhilter in real NiFi, against the fake server: no Philter server can be installed for tests."""

from docenrich.testing.servers.philter import BLANK_PDF
from tests.live.rig.process import wait_for
from tests.redact.philter_support import KEY, PDF, REDACTED, SSN, set_up


def test_text_attributes_and_a_queued_pdf(live_runner, philter_server):
    settings = {"Policy Name": "${policy}", "Context": "${ward}_notes", "Maximum Request Size": "60 B"}
    runner = live_runner("RedactWithPhilter", set_up(philter_server, "4") | settings)
    philter_server.contexts, philter_server.always_queue = {"east_notes"}, True
    attributes = {"policy": "default", "ward": "east", "document.title": SSN}

    text = runner.process(f"😀 {SSN}\n\n" * 5, attributes)
    assert (text.relationship, text.text) == ("success", f"😀 {REDACTED}\n\n" * 5)
    assert (text.attributes["redact.count.ssn"], text.attributes["document.title"]) == ("5", REDACTED)
    assert text.attributes["redact.document.id"]

    pdf = runner.process(PDF, attributes)
    assert (pdf.relationship, pdf.content, pdf.attributes["mime.type"]) == (
        "success",
        BLANK_PDF,
        "application/pdf",
    )
    assert not philter_server.jobs
    wait_for(lambda: runner.provenance, "a SEND event")
    assert all(event.uri.startswith(f"{philter_server.url}/api/") for event in runner.provenance)


def test_nothing_unredacted_reaches_success_under_faults(live_runner, philter_server):
    runner = live_runner("RedactWithPhilter", set_up(philter_server, "4") | {"Socket Timeout": "1 sec"})
    faults = [
        (philter_server.down, "retry", "server.unreachable"),
        (philter_server.slow, "retry", "server.timeout"),
        (philter_server.cut_off, "retry", "server.connection_lost"),
        (lambda: philter_server.error(503, SSN), "retry", "server.busy"),
        (philter_server.malformed, "failure", "server.bad_reply"),
        (lambda: philter_server.error(200, SSN), "failure", "server.bad_reply"),
    ]
    for fault, relationship, code in faults:
        fault()
        held = runner.process(SSN)
        assert (held.relationship, held.attributes["error.code"], held.text) == (relationship, code, SSN)
        philter_server.up()
        wait_for(lambda: runner.process(SSN).relationship == "success", "the processor to recover")

    assert [flowfile.text for flowfile in runner.output("success")] == [REDACTED] * len(faults)
    assert len(runner.output("failure")) == 2
    assert not any("45-6789" in line.message or KEY in line.message for line in runner.logs)
