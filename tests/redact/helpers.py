import json
import re

from docenrich.redact.engine import redactor
from docenrich.redact.options import Keys, RedactOptions

AES_KEY = "2B7E151628AED2A6ABF7158809CF4F3C"


def engine(identifiers=None, *, keys=Keys(), **rest):  # noqa: B008
    """For a policy with these identifiers, or for the built-in one."""
    policy = None if identifiers is None else json.dumps({"identifiers": identifiers, **rest})
    return redactor(RedactOptions(policy, keys))


def short(text):
    """`{{{REDACTED-ssn}}}` as `«ssn»`."""
    return re.sub(r"\{\{\{REDACTED-([a-z-]+)\}\}\}", r"«\1»", text)


def redacted(text, identifiers=None, context="", **rest):
    return short(engine(identifiers, **rest).redact(text, context).text)


def found(text, identifiers=None):
    return [text[start:end] for start, end, _ in engine(identifiers).redact(text).spans()]


def with_strategy(key, **strategy):
    return {key: {f"{key}FilterStrategies": [strategy]}}
