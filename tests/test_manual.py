import re

import pytest

from tests.corpora import ROOT
from tests.manual import PACKAGE, PROCESSORS, error_codes, pages, regenerated


@pytest.mark.parametrize("page", pages(), ids=lambda page: page.name)
def test_generated_tables_are_current(page):
    assert page.read_text() == regenerated(page.read_text()), "run `make docs`"


def test_every_processor_has_a_property_table():
    manual = "".join(page.read_text() for page in pages())
    assert set(re.findall(r"<!-- properties: (\w+) -->", manual)) == set(PROCESSORS)


def test_every_error_code_is_listed_once():
    listed = [code.name for code in error_codes()]
    sources = "".join(path.read_text() for path in PACKAGE.rglob("*.py"))
    assert sorted(re.findall(r'\bCode\(\s*"([^"]+)"', sources)) == listed == sorted(set(listed))


@pytest.mark.parametrize("page", [ROOT / "README.md", *pages()], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text())
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
