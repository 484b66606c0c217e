"""Has Java turn a whole FlowFile of records into JSON Lines, with no bridge call per record."""

from __future__ import annotations

import contextlib
import functools
from typing import Any

from docenrich.common import codes

_DATE, _TIME = "uuuu-MM-dd'T00:00:00Z'", "HH:mm:ss.SSS"
# The writer uses NiFi's time zone. The mark lets `solr.records` find these and turn them into UTC.
_TIMESTAMP = "uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX'[timestamp]'"
# Given application/json, the writer would copy a JSON reader's input as it is, line breaks included.
_MEDIA_TYPE = "application/x-ndjson"


@functools.cache
def _writer_parts(jvm: Any) -> tuple[Any, Any, Any, Any]:
    """Kept, because each dot in a Java name is a call across the bridge."""
    nifi = jvm.org.apache.nifi
    return (
        nifi.json.WriteJsonResult,
        nifi.schema.access.NopSchemaAccessWriter(),
        nifi.NullSuppression.ALWAYS_SUPPRESS,
        nifi.json.OutputGrouping.OUTPUT_ONELINE,
    )


def write_json_lines(jvm: Any, logger: Any, factory: Any, flowfile: Any, source: Any, sink: Any) -> None:
    from py4j.protocol import Py4JJavaError

    writer_class, no_schema, no_nulls, one_per_line = _writer_parts(jvm)
    try:
        with contextlib.closing(factory.createRecordReader(flowfile, source, logger)) as reader:
            writer = writer_class(
                None,  # Given a logger, it logs a bad record whole, or writes null for a value that fits no type.
                reader.getSchema(),
                no_schema,
                sink,
                False,
                no_nulls,
                one_per_line,
                _DATE,
                _TIME,
                _TIMESTAMP,
                _MEDIA_TYPE,
                False,
            )
            writer.write(reader.createRecordSet())
            writer.close()
    except Py4JJavaError as error:
        # Java's message quotes the record.
        kind = error.java_exception.getClass().getSimpleName()
        if kind == "NullPointerException":  # The writer, reaching for its logger.
            kind = "a value does not fit its type"
        raise codes.BAD_RECORDS(
            f"The Record Reader failed ({kind}). Check that the content fits its format and schema."
        ) from None
