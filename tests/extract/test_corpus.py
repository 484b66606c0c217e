from tests.extract.builders import read
from tests.extract.scoring import documents, missing


def test_the_expected_strings_types_titles_and_authors():
    missed, total = [], 0
    for name, content, expected in documents():
        result = read(content, password=expected.get("password"))
        missed += missing(result.text, expected)
        total += len(expected["contains"])
        found = {
            "type": result.media_type,
            "title": result.metadata.get("dc:title", [""])[0].strip(),
            "author": result.metadata.get("dc:creator", [""])[0],
        }
        assert all(expected.get(key, value) == value for key, value in found.items()), name
        assert (result.truncated, result.unreadable) == (False, ()), name
    assert len(missed) <= 0.01 * total, missed
