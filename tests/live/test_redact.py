"""RedactText in real NiFi."""

import hashlib
import json

from docenrich.testing import Runner
from tests.live.rig.process import wait_for
from tests.redact.helpers import AES_KEY, short, with_strategy

TEXT = "His SSN was 123-45-6789."


def test_the_built_in_policy(live_runner):
    runner = live_runner("RedactText", {"Attributes To Redact": "document.*, filename"})
    attributes = {"document.author": "John Smith", "filename": "123-45-6789.txt", "redact.count.url": "2"}
    result = runner.process(f"😀 Write to Mary Jones, 12 Oak Street. {TEXT}".encode("utf-16"), attributes)
    assert short(result.text) == "😀 Write to «person», «street-address». His SSN was «ssn»."
    assert [short(result.attributes.get(name, "")) for name in attributes] == ["«person»", "«ssn».txt", ""]

    refused = runner.process(b"%PDF-1.7\n\x00\x01")
    assert (refused.relationship, refused.attributes["error.code"]) == ("failure", "input.not_text")

    runner.set_property("Policy", json.dumps({"identifiers": {"ssn": {}}, "crypto": {"key": AES_KEY}}))
    (problem,) = runner.validate()
    assert "crypto.key is a literal key" in problem


def test_every_bundled_library_works_and_pseudonyms_agree_with_another_process(live_runner):
    identifiers = {
        **with_strategy("ssn", strategy="RANDOM_REPLACE", replacementScope="CONTEXT"),
        **with_strategy("creditCard", strategy="FPE_ENCRYPT_REPLACE"),
        "dictionaries": [{"terms": ["aspirin"], "fuzzy": True, "sensitivity": "medium"}],
        "emailAddress": {"onlyValidTLDs": True},
        "zipCode": {"validate": True},
        "identifiers": [{"pattern": r"\b[A-Z]{8}\b", "validator": "bic-structural"}],
    }
    properties = {
        "Policy": json.dumps({"identifiers": identifiers}),
        "Pseudonym Key": "a key",
        "FPE Key": AES_KEY,
        "Context": "${tenant}",
    }
    text = f"{TEXT} 4111111111111111, asprin, a@example.com, 90210, DEUTDEFF"
    result = live_runner("RedactText", properties).process(text, {"tenant": "a"})
    assert result.attributes["redact.count"] == "6"
    with Runner("RedactText", properties) as harness:
        assert result.text == harness.process(text, {"tenant": "a"}).text


def test_nothing_passes_while_the_policy_is_broken_or_missing(flow, tmp_path):
    policy = tmp_path / "policy.json"
    policy.write_text('{"identifiers": {"ssn": {}}}')
    redact = flow.add(
        "RedactText",
        {"Policy": policy},
        terminate=["original"],
        penaltyDuration="50 ms",
        yieldDuration="50 ms",
    )
    success, failure = flow.collect(redact, "success"), flow.collect(redact, "failure")
    loop = flow.connect(redact, redact, "retry")
    feed = flow.feed(redact)
    flow.start()
    feed.put(TEXT)
    success.wait(1)

    def waiting(reason):
        return sum(reason in each.attributes.get("error.message", "") for each in loop.flowfiles())

    policy.write_text('{"identifiers": {"ssn": ')
    feed.put(TEXT, copies=5)
    wait_for(lambda: any("not valid JSON" in str(each) for each in redact.bulletins()), "a bulletin")
    redact.stop()
    assert waiting("not valid JSON") > 0
    assert success.count() == 1

    policy.write_text(mended := json.dumps({"identifiers": with_strategy("ssn", strategy="LAST_4")}))
    redact.start()
    success.wait(6)
    later = [each for each in success.flowfiles() if each.text == "His SSN was 6789."]
    assert len(later) == 5
    assert {each.attributes["redact.policy.sha256"] for each in later} == {
        hashlib.sha256(mended.encode()).hexdigest()
    }

    policy.unlink()
    feed.put(TEXT, copies=3)
    wait_for(lambda: any("Cannot read" in str(each) for each in redact.bulletins()), "a bulletin")
    assert success.count() == 6
    policy.write_text(mended)
    success.wait(9)
    assert not any("error.code" in each.attributes for each in success.flowfiles())
    assert failure.count() == 0
