import pytest

from tests.narbuild_tests.wheelhouse import Wheelhouse


@pytest.fixture
def wheelhouse(tmp_path, monkeypatch):
    return Wheelhouse(tmp_path, monkeypatch)
