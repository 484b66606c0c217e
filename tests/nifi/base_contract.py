"""The base class's routing rules. The harness and real NiFi each run these, through a `probe` fixture."""

import pytest

from tests.live.rig.process import wait_for

AWKWARD = {"a=b c": " x:y\n\\u0041 ${z}\r\n", "#é": "😀\t\u2028", "long": "word " * 5000, "empty": ""}


class BaseContract:
    @pytest.mark.parametrize(
        "content", [b"", b"\x00\xff", bytes(range(256)) * 8000], ids=["empty", "tiny", "2MB"]
    )
    def test_content_arrives_and_leaves_whole(self, probe, content):
        result = probe().process(content, {"filename": "a.bin"})
        assert (result.relationship, result.content, result.attributes["filename"]) == (
            "success",
            content,
            "a.bin",
        )

    def test_success_changes_the_result_and_not_the_original(self, probe):
        runner = probe({"Target": "${tenant}_docs"})
        stale = {"error.code": "old", "error.message": "old", "error.retryable": "true", "gone": "x"}
        result = runner.process("text", {"do": "upper", "tenant": "acme", **stale})
        assert (result.text, result.attributes["target"]) == ("TEXT", "acme_docs")
        assert result.attributes["mime.type"] == "text/plain"
        assert not stale.keys() & result.attributes.keys()
        (original,) = runner.output("original")
        assert original.text == "text"
        assert stale.items() <= original.attributes.items()
        assert "target" not in original.attributes
        sent = wait_for(lambda: [e.uri for e in runner.provenance if e.type == "SEND"], "provenance")
        assert sent == ["http://127.0.0.1:1/path"]

    def test_attributes_cross_the_bridge_unchanged(self, probe):
        result = probe().process("", {"do": "attributes", **AWKWARD})
        assert AWKWARD.items() <= result.json().items()
        assert {name: result.attributes[f"copy.{name}"] for name in AWKWARD} == AWKWARD

    def test_extra_outputs_are_children_of_the_input(self, probe):
        runner = probe()
        runner.enqueue("parent", {"do": "extra", "filename": "a.txt"})
        runner.run()
        (child,) = runner.output("extra")
        assert (child.text, child.attributes["n"], child.attributes["filename"]) == ("child", "1", "a.txt")
        assert [flowfile.text for flowfile in runner.output("success")] == ["parent"]

    @pytest.mark.parametrize(
        ("do", "properties", "relationship", "code"),
        [
            ("fail", {}, "failure", "input.not_text"),
            ("bug", {}, "failure", "internal.error"),
            ("upper", {"Maximum Input Size": "5 B"}, "failure", "input.too_large"),
            ("outage", {}, "retry", "server.unreachable"),
        ],
    )
    def test_an_error_leaves_the_input_unchanged(self, probe, do, properties, relationship, code):
        runner = probe(properties)
        result = runner.process("secret", {"do": do, "gone": "kept"})
        retried = relationship == "retry"
        assert (result.relationship, result.text, result.penalized) == (relationship, "secret", retried)
        assert (result.attributes["error.code"], result.attributes["gone"]) == (code, "kept")
        assert result.attributes["error.retryable"] == str(retried).lower()
        assert "secret" not in result.attributes["error.message"]
        (original,) = runner.output("original")
        assert (original.text, original.penalized, "error.code" in original.attributes) == (
            "secret",
            False,
            False,
        )
