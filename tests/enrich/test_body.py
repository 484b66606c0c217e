import json

from hypothesis import given
from hypothesis import strategies as st

from docenrich.common.pieces import json_with_text
from docenrich.enrich.body import blanked, cut
from docenrich.redact.result import Redaction, Rows

PIECES = st.lists(st.text('ab"\\😀', max_size=6), max_size=6)


@given(PIECES, st.lists(st.integers(0, 36), max_size=8))
def test_blanks_fall_on_the_findings_wherever_the_pieces_end(pieces, marks):
    text = "".join(pieces)
    marks = sorted(min(mark, len(text)) for mark in marks)
    ranges = list(zip(marks[::2], marks[1::2], strict=False))
    result = Redaction(pieces, Rows(), Rows((0, 0, start, end, "x") for start, end in ranges))
    expected = [
        " " if any(start <= i < end for start, end in ranges) else sign for i, sign in enumerate(text)
    ]
    assert blanked(result).replace("\n", " ") == "".join(expected)


@given(PIECES, st.integers(0, 40))
def test_pieces_are_cut_and_written_as_one_text(pieces, length):
    written = json_with_text("text", cut(pieces, length), {"id": 1})
    assert json.loads(written) == {"text": "".join(pieces)[:length], "id": 1}
