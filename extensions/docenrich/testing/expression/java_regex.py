"""Java's regular expressions, as far as Python's can stand in for them."""

from __future__ import annotations

import re

from docenrich.testing.errors import UnsupportedExpression
from docenrich.testing.expression.errors import ExpressionError

_PIECE = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\k<(\w+)>|\\[pP]\{|\\.|\(\?<(?=[A-Za-z])|\(\?P|&&|[*+?}]\+", re.S)
_REFERENCE = re.compile(r"\\(.?)|\$(?:(\d+)|\{(\w+)\})?", re.DOTALL)
_LITERAL = re.compile(r"\\Q.*?(?:\\E|\Z)|\\[pPx]\{|\\.|\[(?:\\.|[^\]\\])*\]", re.DOTALL)
_STRAY_BRACE = re.compile(r"\{(?!\d+(,\d*)?\})")
_RENAMED = {"(?<": "(?P<", r"\z": r"\Z", r"\Z": r"(?=\n?\Z)"}
_JAVA_ONLY = (r"\p{", r"\P{", r"\h", r"\H", r"\R", r"\X", r"\G", r"\v", r"\V", "&&", "*+", "++", "?+", "}+")


def compile_java_regex(pattern: str) -> re.Pattern[str]:
    if _STRAY_BRACE.search(_LITERAL.sub("x", pattern)):
        raise ExpressionError("The regular expression is invalid: Java needs a backslash before a plain {.")
    try:
        return re.compile(_PIECE.sub(_translate, pattern), re.ASCII)
    except re.error as error:
        if "look-behind" in error.msg or "flag" in error.msg:
            raise UnsupportedExpression(f"The harness cannot run this Java pattern: {error.msg}.") from error
        raise ExpressionError(f"The regular expression is invalid: {error.msg}.") from error


def substitute(text: str, pattern: str, replacement: str, count: int = 0) -> str:
    def expand(match: re.Match[str]) -> str:
        return _REFERENCE.sub(lambda reference: _resolve(reference, match), replacement)

    return compile_java_regex(pattern).sub(expand, text, count)


def _translate(piece: re.Match[str]) -> str:
    if piece[0] in _JAVA_ONLY:
        raise UnsupportedExpression(f"The harness cannot run a Java pattern that uses {piece[0]}")
    if piece[0] == "(?P":
        raise ExpressionError("Java writes a named group as (?<name>...).")
    if piece[1] is not None:
        return re.escape(piece[1])
    return f"(?P={piece[2]})" if piece[2] else _RENAMED.get(piece[0], piece[0])


def _resolve(reference: re.Match[str], match: re.Match[str]) -> str:
    escaped, digits, name = reference.groups()
    if escaped:
        return escaped
    if name in match.re.groupindex:
        return match[name] or ""
    # Java reads as many digits as still name a group.
    for length in range(len(digits or ""), 0, -1):
        if int(digits[:length]) <= match.re.groups:
            return (match[int(digits[:length])] or "") + digits[length:]
    raise ExpressionError("The replacement refers to no group. Write \\$ for a dollar sign.")
