import pytest

from tests.ocr.aws import Bucket, connection, moto_server


@pytest.fixture(scope="session")
def moto():
    with moto_server() as server:
        yield server


@pytest.fixture
def bucket(moto):
    return Bucket(moto.s3)


@pytest.fixture
def analyze(nifi_runner, textract_server, moto):
    """Makes an AnalyzeWithTextract that talks to the fake Textract and to moto."""

    def make(properties=None):
        return nifi_runner("AnalyzeWithTextract", {**connection(textract_server, moto), **(properties or {})})

    return make
