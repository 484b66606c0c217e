from hypothesis import given
from hypothesis import strategies as st

from docenrich.nifi import java_properties


def test_reads_what_java_stores():
    stored = (
        b"#Sat Jan 02 08:00:00 UTC 2027\na\\=b\\ c=\\ x\\:y\\n\\\\u0041\nempty=\n\\#k=\\u00E9\\uD83D\\uDE00\n"
    )
    assert java_properties.parse(stored) == {"a=b c": " x:y\n\\u0041", "empty": "", "#k": "é😀"}


@given(st.dictionaries(st.text(st.characters(max_codepoint=255)), st.text(st.characters(max_codepoint=255))))
def test_no_value_can_add_an_entry(entries):
    assert java_properties.parse(java_properties.dump(entries).encode("latin-1")) == entries
