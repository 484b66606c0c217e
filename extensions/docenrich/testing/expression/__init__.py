"""NiFi's Expression Language: its syntax, and the common functions."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable

from docenrich.testing.errors import UnsupportedExpression
from docenrich.testing.expression import syntax
from docenrich.testing.expression.casts import Value, as_text
from docenrich.testing.expression.errors import ExpressionError, ExpressionSyntaxError
from docenrich.testing.expression.functions import CALL_ANYWAY, FUNCTIONS, Cast
from docenrich.testing.expression.java_regex import compile_java_regex

__all__ = ["ExpressionError", "compile_java_regex", "evaluate", "is_present", "is_written"]

Lookup = Callable[[str], str | None]

_parse = functools.lru_cache(maxsize=256)(syntax.parse)


def is_written(text: str) -> bool:
    """Whether the text holds `${...}`, right or wrong. NiFi's validators ask this."""
    return "${" in text and any(syntax.spans(text))


def is_present(text: str) -> bool:
    """Whether the text holds expressions that all parse. NiFi's property values ask this."""
    try:
        return is_written(text) and bool(_parse(text))
    except ExpressionSyntaxError:
        return False
    except UnsupportedExpression:
        return True


def evaluate(text: str, lookup: Lookup) -> str:
    return as_text(_value(_parse(text), lookup)) or ""


def _value(node: syntax.Node, lookup: Lookup) -> Value:
    if isinstance(node, syntax.Template):
        values = (part if isinstance(part, str) else as_text(_value(part, lookup)) for part in node.parts)
        return "".join(value or "" for value in values)
    if not isinstance(node, syntax.Expression):
        return node
    name = as_text(_value(node.attribute, lookup))
    value: Value = None if name is None else lookup(name)
    for call in node.calls:
        try:
            value = _apply(call, value, lookup)
        except (ArithmeticError, AttributeError, OSError, TypeError, ValueError) as error:
            # Python's message could quote an attribute's value.
            raise ExpressionError(f"{call.name}() failed with {type(error).__name__}.") from error
    return value


def _apply(call: syntax.Call, subject: Value, lookup: Lookup) -> Value:
    function = FUNCTIONS[call.name]
    subjects = [] if function.subject is None else [function.subject(subject)]
    if subjects == [None] and function.if_null is not CALL_ANYWAY:
        return function.if_null

    def argument(cast: Cast, node: syntax.Node) -> Value:
        return cast(_value(node, lookup))

    pairs = zip(itertools.cycle(function.arguments), call.arguments)
    later = [functools.partial(argument, cast, node) for cast, node in pairs]
    return function.apply(*subjects, *(later if function.lazy else [get() for get in later]))
