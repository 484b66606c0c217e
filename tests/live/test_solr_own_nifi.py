"""What needs a NiFi of its own: restarts, kills, and a time zone other than UTC."""

import json

import pytest

from tests.live.rig.nifi import NiFi
from tests.live.rig.process import wait_for
from tests.live.rig.runner import LiveRunner


@pytest.fixture(scope="module")
def own_nifi():
    with NiFi(probes=False, environment={"TZ": "America/St_Johns"}) as running:
        yield running


def avro_long(number):
    number, encoded = (number << 1) ^ (number >> 63), b""
    while number > 0x7F:
        encoded, number = encoded + bytes([number & 0x7F | 0x80]), number >> 7
    return encoded + bytes([number])


def avro_bytes(content):
    return avro_long(len(content)) + content


def avro_file(columns, rows):
    """A container as ExecuteSQL writes it: every column may be null. Values come already encoded."""
    fields = [{"name": name, "type": ["null", kind]} for name, kind in columns.items()]
    schema = json.dumps({"type": "record", "name": "NiFi_ExecuteSQL_Record", "fields": fields}).encode()
    header = b"Obj\x01" + avro_long(1) + avro_bytes(b"avro.schema") + avro_bytes(schema) + avro_long(0)
    block = b"".join(avro_long(0) if value is None else avro_long(1) + value for row in rows for value in row)
    return header + bytes(16) + avro_long(len(rows)) + avro_bytes(block) + bytes(16)


def test_avro_records(own_nifi, solr):
    columns = {
        "id": "long",
        "day_dt": {"type": "int", "logicalType": "date"},
        "seen_dt": {"type": "long", "logicalType": "timestamp-millis"},
        "price_s": {"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 2},
        "sizes_is": {"type": "array", "items": "int"},
        "note_s": "string",
    }
    price = avro_bytes((123456789012345678901234567).to_bytes(12, "big"))
    sizes = avro_long(2) + avro_long(7) + avro_long(-8) + avro_long(0)
    note = "2024-05-01T10:00:00.000+02:00"
    full = [avro_long(0), avro_long(19844), avro_long(1714564800123), price, sizes, avro_bytes(note.encode())]
    rows = [full] + [[avro_long(number), *[None] * 5] for number in range(1, 1200)]
    core = solr.create()

    with LiveRunner(own_nifi, "PutSolrRecord", solr.properties(core)) as runner:
        runner.set_property("put-solr-record-record-reader", runner.flow.service("AvroReader"))
        assert runner.process(avro_file(columns, rows)).attributes["record.count"] == "1200"
        wait_for(lambda: len(runner.provenance) == 3, "a request for each batch of 500")

    assert solr.count(core) == 1200
    dates = {"day_dt": "2024-05-01T00:00:00Z", "seen_dt": "2024-05-01T12:00:00.123Z"}
    others = {"price_s": "1234567890123456789012345.67", "sizes_is": [7, -8], "note_s": note}
    assert solr.documents(core, "id:(0 1)") == [{"id": "0", **dates, **others}, {"id": "1"}]


@pytest.mark.timeout(900)
def test_get_solr_across_a_restart_and_a_kill(own_nifi, solr):
    core = solr.create()

    def add(prefix, day):
        names = [f"{prefix}{number:04}" for number in range(5000)]
        solr.add(core, ({"id": name, "seen_dt": f"2024-05-0{day}T00:00:00Z"} for name in names))
        return names

    def received():
        return [record["id"] for each in fetched.flowfiles() for record in each.json_lines()]

    with own_nifi.flow() as flow:
        reading = {"Date Field": "seen_dt", "Return Type": "Records", "FlowFile Size": "20 KB"}
        get = flow.add(
            "GetSolr", {**solr.properties(core), **reading}, schedulingPeriod="0 sec", runDurationMillis=2000
        )
        fetched = flow.collect(get)
        before = add("a", 1)
        get.start()
        wait_for(lambda: len(received()) >= 5000, "the first documents")
        wait_for(lambda: not get.state()["reader"], "the position to be saved")
        own_nifi.restart()

        during = add("b", 2)
        wait_for(lambda: during[0] in received(), "reading to go on")
        assert received()[:5001] == before + during[:1]
        own_nifi.restart(kill=True)

        after = add("c", 3)
        wait_for(lambda: after[-1] in received(), "the lease to run out")
        assert set(received()) == {*before, *during, *after}
