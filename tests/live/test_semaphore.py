"""SemaphoreClassifier in real NiFi, against the fake server."""

import pytest

from docenrich.testing import Runner
from docenrich.testing.servers.semaphore import FakeSemaphore
from tests.corpora import corpus
from tests.live.rig.process import wait_for
from tests.live.rig.runner import LiveRunner

ADVANCED = "Classifier Advanced Properties"
FORMAT = "Classifier Output Format"
TEXT = "Irrigation keeps the soil moist."
PDF = b"%PDF-1.4\r\n" + bytes(range(256)) * 4000


@pytest.fixture(scope="module")
def shared_runner(nifi):
    with LiveRunner(nifi, "SemaphoreClassifier") as runner:
        yield runner


@pytest.fixture
def classifier(shared_runner, semaphore_server):
    def configure(properties=()):
        shared_runner.stop()
        # NiFi ignores a request to unset a required property, so each is set to its default.
        defaults = {name: about.get("defaultValue") for name, about in shared_runner.descriptors.items()}
        defaults["Classifier URL"] = semaphore_server.url
        shared_runner.processor.configure({**defaults, **dict(properties)})
        shared_runner.clear()
        return shared_runner

    return configure


@pytest.mark.parametrize("output_format", ["RDF", "XML", "JSON", "Attributes"])
def test_a_vendors_sample_gives_what_the_harness_gives(classifier, semaphore_server, output_format):
    semaphore_server.replay((corpus("semaphore") / "csResponseBsad.xml").read_bytes())
    properties = {
        FORMAT: output_format,
        "Title Mapping Attribute": "title",
        "Metadata Fields": "owner;missing",
        "Default Language": "${tenant}1",
    }
    attributes = {"filename": "é.pdf", "title": "Größe", "owner": "x", "tenant": "en"}
    live = classifier(properties).process(PDF, attributes)
    with Runner("SemaphoreClassifier", {"Classifier URL": semaphore_server.url, **properties}) as runner:
        modelled = runner.process(PDF, attributes)
    assert (live.relationship, live.content) == ("success", modelled.content)
    assert {**live.attributes, "uuid": ""} == {**modelled.attributes, "uuid": ""}
    first, second = semaphore_server.forms
    assert (first, first.upload, first.fields["language"]) == (second, PDF, "en1")


def test_attributes_are_dropped_from_success_alone(classifier, semaphore_server):
    runner = classifier({ADVANCED: "copy.attributes=false"})
    result = runner.process(TEXT, {"filename": "a.txt", "owner": "x"})
    assert set(result.attributes) == {
        "classify.count",
        "classify.language",
        "filename",
        "mime.type",
        "path",
        "uuid",
    }
    assert [(flowfile.text, flowfile.attributes["owner"]) for flowfile in runner.output("original")] == [
        (TEXT, "x")
    ]
    [event] = wait_for(
        lambda: [event for event in runner.provenance if event.uuid == result.uuid], "the event"
    )
    assert event.uri == semaphore_server.url
    assert event.millis >= 0


def test_an_unknown_advanced_key_shows_on_the_canvas(classifier):
    [problem] = classifier({ADVANCED: "socket.timout=1"}).validate()
    assert "'socket.timout' is unknown" in problem


def test_each_fault_is_a_failure_and_the_flow_recovers(classifier, semaphore_server):
    runner = classifier({ADVANCED: "socket.timeout=3000"})
    faults = {
        "server.bad_reply": (semaphore_server.malformed, "false"),
        "semaphore.rejected": (
            lambda: semaphore_server.error(200, f"<r><error id='9'>{TEXT}</error></r>"),
            "false",
        ),
        "server.connection_lost": (semaphore_server.cut_off, "true"),
        "server.timeout": (semaphore_server.slow, "true"),
        "server.unreachable": (semaphore_server.down, "true"),
    }
    for code, (break_server, retryable) in faults.items():
        break_server()
        failed = runner.process(TEXT)
        assert (failed.relationship, failed.text) == ("failure", TEXT)
        assert (failed.attributes["error.code"], failed.attributes["error.retryable"]) == (code, retryable)
        assert failed.attributes["CS-ERROR"] == failed.attributes["error.message"]

        semaphore_server.up()
        again = wait_for(
            lambda f=failed: (r := runner.process(TEXT, f.attributes)).relationship == "success" and r, code
        )
        assert "CS-ERROR" not in again.attributes
    assert len(runner.output("original")) == len(runner.output("success")) + len(runner.output("failure"))
    assert "Irrigation" not in str(runner.logs)


def test_cloud_mode_with_concurrent_tasks_and_a_killed_process(classifier, semaphore_server):
    semaphore_server.api_key = "a+b=="
    runner = classifier(
        {
            "Cloud API Key": "a+b==",
            ADVANCED: f"token.request.url={semaphore_server.token_url}",
            FORMAT: "JSON",
        }
    )
    for issued, then in enumerate([semaphore_server.expire_tokens, runner.restart, runner.stop], 1):
        for _ in range(20):
            runner.enqueue(TEXT)
        runner.run(threads=4)
        assert (len(runner.output("success")), semaphore_server.tokens_issued) == (20 * issued, issued)
        then()
    best = {flowfile.json()["concepts"][0]["uri"] for flowfile in runner.output("success")}
    assert best == {f"urn:uuid:{FakeSemaphore.concept_id('Irrigation')}"}
