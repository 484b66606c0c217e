"""Properties of the Expression Language's parser. tests/contract compares its results with NiFi's."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docenrich.testing import UnsupportedExpression
from docenrich.testing.expression import ExpressionError, evaluate, is_present
from docenrich.testing.expression.functions import FUNCTIONS

plain = st.text(st.characters(exclude_characters="$#", codec="utf-8"))
names = st.from_regex(r"x[a-z0-9._-]{0,8}", fullmatch=True)
fragments = st.sampled_from([*"${}():,'\"\\ #.-1a\n", "${", "${a:", "literal(", "append(", "true", "null"])
arguments = st.sampled_from(
    ["0", "-1", "3", "2.5", "1e999", "''", "'a'", "'('", "true", "null", "${a}", "${b}", "${now()}"]
)


def quoted(text):
    escapes = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
    return f"'{text.translate(str.maketrans(escapes))}'"


@given(plain)
def test_text_without_expressions_is_unchanged(text):
    assert (evaluate(text, {}.get), is_present(text)) == (text, False)


@given(plain, names, st.text(), plain)
def test_an_attributes_value_is_never_read_as_an_expression(before, name, value, after):
    assert evaluate(f"{before}${{{name}}}{after}", {name: value}.get) == before + value + after


@given(plain)
def test_any_text_can_be_quoted(text):
    assert evaluate(f"${{literal({quoted(text)})}}", {}.get) == text
    assert evaluate(f"${{{quoted(text)}}}", {text: "found"}.get) == "found"


@given(st.text(" \t\r\n"), st.integers(-(10**9), 10**9), st.integers(1, 10**9))
def test_spacing_does_not_matter_and_division_adds_up(space, a, b):
    tokens = f"${{ a : divide ( {b} ) : multiply ( {b} ) : plus ( ${{ a : mod ( {b} ) }} ) }}".split()
    assert evaluate(space.join(tokens), {"a": str(a)}.get) == str(a)


@settings(max_examples=400)
@given(st.lists(fragments, max_size=14).map("".join))
def test_any_text_is_evaluated_or_refused_in_words(text):
    is_present(text)
    with contextlib.suppress(ExpressionError, UnsupportedExpression):
        assert isinstance(evaluate(text, {"a": "1"}.get), str)


@settings(max_examples=600)
@given(st.sampled_from(["a", "b", "now()", "literal(2.5)"]), st.sampled_from(sorted(FUNCTIONS)), st.data())
def test_any_call_is_evaluated_or_refused_in_words(subject, name, data):
    given_arguments = [data.draw(arguments) for _ in FUNCTIONS[name].arguments]
    with contextlib.suppress(ExpressionError, UnsupportedExpression):
        assert isinstance(
            evaluate(f"${{{subject}:{name}({','.join(given_arguments)})}}", {"a": "12"}.get), str
        )


def test_deep_nesting_is_refused_and_a_long_chain_is_not():
    with pytest.raises(UnsupportedExpression, match="50 deep"):
        evaluate("${" * 5000 + "a" + "}" * 5000, {}.get)
    assert evaluate("${a" + ":plus(1)" * 5000 + "}", {"a": "0"}.get) == "5000"
