"""A record processor that doubles `n`, partitions by `group` and routes by `to`."""

from nifiapi.recordtransform import RecordTransform, RecordTransformResult
from nifiapi.relationship import Relationship


class ContractRecords(RecordTransform):
    class Java:
        implements = ["org.apache.nifi.python.processor.RecordTransform"]

    class ProcessorDetails:
        version = "1"

    def __init__(self, **kwargs):
        super().__init__()

    def getRelationships(self):
        return [Relationship("success", ""), Relationship("other", "")]

    def transform(self, context, record, schema, attributemap):
        if attributemap.getAttribute("do") == "drop":
            return RecordTransformResult()
        if attributemap.getAttribute("do") == "echo":
            return RecordTransformResult({"seen": repr(record), "fields": " ".join(schema.getFieldNames())})
        partition = {"group": record["group"]} if "group" in record else None
        return RecordTransformResult({"n": record["n"] * 2}, None, record.get("to") or "success", partition)
