import pytest

from tests.classify.helpers import BUSINESS


@pytest.fixture
def taxonomy(tmp_path):
    path = tmp_path / "business.ttl"
    path.write_text(BUSINESS, encoding="utf-8")
    return path
