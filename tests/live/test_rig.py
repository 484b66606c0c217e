"""The rig's own promises, which every other live test leans on."""

from tests.live.rig.nifi import PROBES
from tests.live.rig.process import wait_for
from tests.live.rig.throughput import throughput


def test_the_runners_agree(any_runner):
    runner = any_runner(PROBES / "Shout.py", {"Times": 2})
    attributes = {"filename": "a.txt", "path": "x/", "näme": "two\nlines", "empty": ""}
    result = runner.process(b"\x00\xffab", attributes)
    assert (result.relationship, result.content, result.penalized) == ("success", b"\x00\xffAB" * 2, False)
    assert result.attributes == {**attributes, "uuid": result.uuid}
    assert [flowfile.content for flowfile in runner.output("original")] == [b"\x00\xffab"]
    assert [str(line) for line in runner.logs] == ["INFO Shouting"]

    runner.restart()
    runner.clear()
    for number in range(120):
        runner.enqueue(f"n{number}")
    runner.run()
    assert [flowfile.text for flowfile in runner.output("success")] == [f"N{n}" * 2 for n in range(120)]

    runner.set_property("Times", 0)
    (problem,) = runner.validate()
    assert "Times" in problem


def test_a_flow_with_parameters_survives_export_and_import(nifi, flow, tmp_path):
    flow.set_parameters({"times": 1})
    flow.service("JsonTreeReader")
    flow.add("Shout", {"Times": "#{times}"}, terminate=["original", "failure"])
    definition = tmp_path / "flow.json"
    definition.write_bytes(nifi.rest.send("GET", f"{flow.path}/download").content)

    with nifi.import_flow(definition, {"times": 3}) as copy:
        shout = copy.processor("Shout")
        queue = copy.connect(shout, sink := copy.add("LogAttribute", terminate=["success"]))
        copy.feed(shout).put("a", copies=2)
        copy.enable_services()
        shout.start()
        queue.wait(2)
        assert [flowfile.text for flowfile in queue.flowfiles()] == ["AAA", "AAA"]
        copy.start()
        wait_for(lambda: len(sink.provenance("DROP")) == 2, "two DROP events")


def test_throughput_counts_what_it_timed(nifi):
    measured = throughput(nifi, "Shout", {}, ["a", ("b", {"x": "y"})], copies=20, tasks=2)
    assert measured.counts == {"success": 40}
    assert measured.peak_mb > measured.python_peak_mb > 0
