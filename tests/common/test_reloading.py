import hashlib

import pytest

from docenrich.common import codes
from docenrich.common.errors import SettingsError
from docenrich.common.reloading import ReloadingFile, watch


def parse(content):
    if not content.isdigit():
        raise codes.INVALID_SETTING("not a number")
    return int(content)


def test_each_version_is_parsed_once_even_when_changes_come_quickly(tmp_path):
    path, parsed = tmp_path / "file", []
    file = ReloadingFile(str(path), lambda content: parsed.append(content) or content)
    for version in (b"1", b"2", b"3"):
        path.write_bytes(version)
        assert file.current().value == file.current().value == version
    assert parsed == [b"1", b"2", b"3"]
    assert file.current().sha256 == hashlib.sha256(b"3").hexdigest()


@pytest.mark.parametrize(
    ("damage", "message"),
    [(lambda path: path.write_text("x"), "not a number"), (lambda p: p.unlink(), "Cannot read")],
)
def test_a_broken_file_is_an_error_beside_the_last_good_version(tmp_path, damage, message):
    path = tmp_path / "file"
    path.write_text("1")
    file = watch(str(path), parse)
    assert file is watch(str(path), parse)
    assert file.current().value == 1
    damage(path)
    with pytest.raises(SettingsError, match=message):
        file.current()
    loaded, problem = file.last_good()
    assert (loaded.value, message in problem.message) == (1, True)
    path.write_text("1")
    assert file.last_good()[1] is None
