"""Classifier Advanced Properties."""

import contextlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docenrich.classify.semaphore.advanced import DEFAULTS, Advanced, parse_advanced
from docenrich.common.errors import SettingsError

VENDORS = Advanced(1000, 1000, "https://cloud.smartlogic.com/token", "UTF-8", False, "UTF-8", True, True)
CHANGES = {
    "connection.timeout=1500": {"connection_timeout": 1.5},
    "socket.timeout=0": {"socket_timeout": 2147483.647},
    "token.request.url=https://example.org/token?a=b": {"token_request_url": "https://example.org/token?a=b"},
    "source.encoding=ISO-8859-1": {"source_encoding": "ISO-8859-1"},
    "Send.Feedback = YES": {"send_feedback": True},
    "classifier.results.encoding=utf8": {},
    "copy.attributes=False": {"copy_attributes": False},
    "preserve.filename=no": {"preserve_filename": False},
}


@pytest.mark.parametrize("text", [None, "", " ; ", "socket.timeout="])
def test_keys_left_out_keep_the_vendors_defaults(text):
    assert parse_advanced(text) == VENDORS


@given(
    st.lists(st.sampled_from(list(CHANGES))),
    st.sampled_from([";", " ; ", ";\r\n", "\n", ";;\t"]),
    st.sampled_from(["", "\ufeff", " "]),
)
def test_order_and_spacing_do_not_matter(entries, separator, start):
    expected = {name: value for entry in entries for name, value in CHANGES[entry].items()}
    assert parse_advanced(start + separator.join(entries)) == replace(VENDORS, **expected)


@given(st.sampled_from(list(DEFAULTS)) | st.text(), st.text())
def test_any_text_is_read_or_refused_in_words(key, value):
    with contextlib.suppress(SettingsError):
        assert parse_advanced(f"{key}={value}").socket_timeout > 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("copy.attribute=true", "'copy.attribute' is unknown"),
        ("k3y+Secret==", "the key of entry 1 is unknown"),
        ("copy.attributes=true;feedback", "entry 2 is not key=value"),
        ("socket.timeout=10 sec", "milliseconds"),
        ("socket.timeout=5,connection.timeout=5", "milliseconds"),
        ("copy.attributes=maybe", "true, false, yes or no"),
        ("source.encoding=klingon", "source.encoding"),
        ("classifier.results.encoding=base64", "classifier.results.encoding"),
        ("token.request.url=example.org/token", "https://"),
        ("send.feedback=yes;send.feedback=no", "twice"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(SettingsError, match=message):
        parse_advanced(text)
