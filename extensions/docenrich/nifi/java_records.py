"""Has Java turn a whole FlowFile of records into JSON Lines, with no bridge call per record."""

from __future__ import annotations

import contextlib
from typing import Any

from docenrich.common import codes

_DATE, _TIME, _TIMESTAMP = "yyyy-MM-dd'T00:00:00Z'", "HH:mm:ss.SSS", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"
# Given application/json, the writer would copy a JSON reader's input as it is, line breaks included.
_MEDIA_TYPE = "application/x-ndjson"


def write_json_lines(jvm: Any, logger: Any, factory: Any, flowfile: Any, source: Any, sink: Any) -> None:
    from py4j.protocol import Py4JJavaError

    nifi = jvm.org.apache.nifi
    try:
        with contextlib.closing(factory.createRecordReader(flowfile, source, logger)) as reader:
            writer = nifi.json.WriteJsonResult(
                logger,
                reader.getSchema(),
                nifi.schema.access.NopSchemaAccessWriter(),
                sink,
                False,
                nifi.NullSuppression.ALWAYS_SUPPRESS,
                nifi.json.OutputGrouping.OUTPUT_ONELINE,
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
        raise codes.BAD_RECORDS(
            f"The Record Reader failed ({kind}). Check that the content fits its format and schema."
        ) from None
