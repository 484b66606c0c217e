import pytest

from tests.extract.contract import ExtractionContract


class TestInProcess(ExtractionContract):
    @pytest.fixture
    def extractor(self, nifi_runner):
        return lambda properties=None: nifi_runner("ExtractDocument", properties or {})
