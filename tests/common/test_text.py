import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docenrich.common.errors import DocenrichError
from docenrich.common.text import check_charset, decode_text

PROSE = "Le café était fermé, mais la crêperie à côté restait ouverte jusqu’à très tard.\r\n" * 3


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_common_encodings_give_the_same_text(encoding):
    assert decode_text(PROSE.encode(encoding)) == PROSE


def test_the_whole_content_is_looked_at():
    text = "plain words " * 30_000 + "naïve"
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("text", ["", "a ~{<:Ky2;S{#,~} b", "Hi Mom -+Jjo--! +ZeVnLIqe-"])
def test_ascii_is_never_reinterpreted(text):
    assert decode_text(text.encode()) == text


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1))
def test_utf8_round_trips(text):
    assert decode_text(f"Note: {text}".encode()) == f"Note: {text}"


@pytest.mark.parametrize("charset", [None, "latin-1"])
@pytest.mark.parametrize(
    "content", [b"%PDF-1.4\n1 0 obj\n", gzip.compress(b"text", mtime=0), bytes(range(256))]
)
def test_binary_is_refused(content, charset):
    with pytest.raises(DocenrichError, match="ExtractDocument") as caught:
        decode_text(content, charset)
    assert caught.value.code == "input.not_text"


def test_a_wrong_character_set_is_named():
    with pytest.raises(DocenrichError, match="not valid utf-8"):
        decode_text(PROSE.encode("cp1252"), "utf-8")


def test_character_set_names_as_typed():
    assert check_charset(" Windows-1252 ") == "cp1252"
    for name in ("klingon", "base64"):
        with pytest.raises(DocenrichError, match=name):
            check_charset(name)


def test_damaged_utf8_is_refused_rather_than_garbled():
    with pytest.raises(DocenrichError, match="UTF-8 with invalid bytes"):
        decode_text(PROSE.encode() + b"\xff and more")
