"""One call of each kind of processor, step by step as NiFi's Java proxies make it.

Each function returns the FlowFiles to send on, the main one first. An exception means a rollback.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from docenrich.testing.errors import BridgeError
from docenrich.testing.flowfile import FlowFile
from docenrich.testing.log import LogLine
from docenrich.testing.records import Record, field_names, to_json
from docenrich.testing.session import AttributeMap, InputFlowFile, MemorySession, put_attributes

Log = Callable[[LogLine], None]

_BATCH_BYTES = 1_000_000


def transform(processor: Any, session: MemorySession, log: Log, *, keep_original: bool) -> list[FlowFile]:
    flowfile = session.current
    try:
        result = _exported(processor.transformFlowFile(InputFlowFile(session)))
    except Exception as error:
        log(_failed(f"Failed to transform FlowFile[filename={session.attribute('filename')}]", error))
        flowfile.relationship = "failure"
        return [flowfile, *session.children]
    if result is None:
        raise BridgeError("transform() returned None. It must return a FlowFileTransformResult.")
    flowfile.relationship = result.getRelationship()
    attributes = result.getAttributes()
    if flowfile.relationship == "failure":
        put_attributes(flowfile, attributes)
        return [flowfile, *session.children]
    originals = []
    if keep_original:
        session.emit("original", None, {})
        originals.append(session.children.pop())
    put_attributes(flowfile, attributes)
    _put_contents(flowfile, result.getContents())
    return [flowfile, *session.children, *originals]


def create(processor: Any, log: Log) -> list[FlowFile]:
    try:
        result = _exported(processor.createFlowFile())
    except Exception as error:
        log(_failed("Failed to create FlowFile", error))
        return []
    if result is None:
        return []
    flowfile = FlowFile.new()
    flowfile.relationship = result.getRelationship()
    put_attributes(flowfile, result.getAttributes())
    _put_contents(flowfile, result.getContents())
    return [flowfile]


@dataclass(frozen=True)
class Schema:
    """Stands in for Java's RecordSchema. Returned with a result, it limits the record to these fields."""

    fields: tuple[str, ...]

    def getFieldNames(self) -> list[str]:
        return list(self.fields)

    def getFieldCount(self) -> int:
        return len(self.fields)


def transform_records(
    processor: Any, session: MemorySession, log: Log, *, reader: Any, writer: Any
) -> list[FlowFile]:
    flowfile = session.current
    try:
        groups = _grouped_results(processor, session, reader.read(session.read()))
        for (relationship, partition), records in groups.items():
            # A writer takes its schema from the first record that it is given.
            content = writer.write([{name: record.get(name) for name in records[0]} for record in records])
            attributes = {"record.count": str(len(records)), "mime.type": writer.mime_type, **dict(partition)}
            session.emit(relationship, content, attributes)
    except Exception as error:
        log(_failed(f"Failed to transform FlowFile[filename={session.attribute('filename')}]", error))
        flowfile.relationship = "failure"
        return [flowfile]
    flowfile.relationship = "original"
    return [*session.children, flowfile]


def _grouped_results(
    processor: Any, session: MemorySession, records: Sequence[Record]
) -> dict[tuple[str, frozenset[tuple[str, str]]], list[Record]]:
    groups: dict[tuple[str, frozenset[tuple[str, str]]], list[Record]] = {}
    schema = Schema(tuple(field_names(records)))
    for batch in _batches(records):
        for result in processor.transformRecord(batch, schema, AttributeMap(session)):
            if result.getRecordJson() is None:
                raise BridgeError("A RecordTransformResult without a record fails the whole FlowFile.")
            record = json.loads(result.getRecordJson())
            if result.getSchema() is not None:
                record = {name: record.get(name) for name in result.getSchema().getFieldNames()}
            partition = frozenset(
                (name, value if isinstance(value, str) else to_json(value))
                for name, value in (result.getPartition() or {}).items()
            )
            groups.setdefault((result.getRelationship(), partition), []).append(record)
    return groups


def _batches(records: Sequence[Record]) -> Iterator[str]:
    batch, size = [], 0
    for number, record in enumerate(records, 1):
        batch.append(to_json(record))
        size += len(batch[-1])
        if size >= _BATCH_BYTES or number == len(records):
            yield f"[{','.join(batch)}]"
            batch, size = [], 0


def _exported(result: Any) -> Any:
    if result is not None and not hasattr(getattr(result, "Java", None), "implements"):
        raise BridgeError(f"A {type(result).__name__} cannot be returned to NiFi. Use its result classes.")
    return result


def _put_contents(flowfile: FlowFile, contents: object) -> None:
    if isinstance(contents, bytes | bytearray):
        flowfile.content = bytes(contents)
    elif contents is not None:
        raise BridgeError(f"Contents must be bytes or a string, not {type(contents).__name__}.")


def _failed(message: str, error: Exception) -> LogLine:
    return LogLine("error", f"{message}: {type(error).__name__}: {error}", error)
