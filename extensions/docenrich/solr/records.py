"""Turns a Record Reader's JSON Lines into batches of flat Solr documents."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Collection, Iterator
from datetime import datetime, timezone
from itertools import islice
from typing import Any

import orjson

from docenrich.common import codes as common_codes
from docenrich.solr import codes

# The reader's timestamps come in NiFi's time zone, marked so that text which looks like one is left alone.
_TIMESTAMP = re.compile(rb'"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}[+-][\d:]{5,8})\[timestamp\]"')
# Numbers keep their digits: a database's 38-digit key does not survive as a float.
_DECODER = json.JSONDecoder(parse_int=orjson.Fragment, parse_float=orjson.Fragment)


def to_documents(json_lines: bytes, fields: Collection[str] = ()) -> list[bytes]:
    """One JSON object per record. `fields`, if any, are the flattened names to keep."""
    json_lines = json_lines.replace(b'Z[timestamp]"', b'Z"')
    if b'[timestamp]"' in json_lines:
        json_lines = _TIMESTAMP.sub(_in_utc, json_lines)
    documents = []
    for number, line in enumerate(io.BytesIO(json_lines), 1):
        if fields or b"[[" in line or b"null" in line or line.count(b"{") > 1:
            line = _flatten(line, fields, number)
        if line.strip(b"{}\n"):
            documents.append(line)
        elif fields:
            raise codes.NOT_DOCUMENTS(
                f"Record {number} has none of the Fields To Index. A nested field is named parent_child."
            )
    return documents


def batches(documents: list[bytes], size: int) -> Iterator[bytes]:
    remaining = iter(documents)
    while batch := list(islice(remaining, size)):
        yield b"[" + b",".join(batch) + b"]"


def _in_utc(match: re.Match[bytes]) -> bytes:
    moment = datetime.fromisoformat(match[1].decode())
    try:
        moment = moment.astimezone(timezone.utc)
    except OverflowError:  # Databases write "never" as the first or the last day that there is.
        moment = moment.replace(tzinfo=timezone.utc)
    return f'"{moment.replace(tzinfo=None).isoformat(timespec="milliseconds")}Z"'.encode()


def _flatten(line: bytes, fields: Collection[str], number: int) -> bytes:
    document: dict[str, Any] = {}
    try:
        for name, value in _DECODER.decode(line.decode()).items():
            _add(document, name, value, repeated=False)
        return orjson.dumps(
            {name: value for name, value in document.items() if name in fields} if fields else document
        )
    except (ValueError, RecursionError, orjson.JSONEncodeError):
        raise common_codes.BAD_RECORDS(
            f"Record {number} is nested too deeply, or holds broken Unicode."
        ) from None


def _add(document: dict[str, Any], name: str, value: object, *, repeated: bool) -> None:
    if isinstance(value, dict):
        for child, item in value.items():
            _add(document, f"{name}_{child}", item, repeated=repeated)
    elif isinstance(value, list):
        for item in value:
            _add(document, name, item, repeated=True)
    elif value is None:
        return
    elif name not in document:
        document[name] = [value] if repeated else value
    elif isinstance(document[name], list):
        document[name].append(value)
    else:
        document[name] = [document[name], value]
