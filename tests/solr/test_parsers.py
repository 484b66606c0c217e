from datetime import datetime, timezone
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docenrich.common.errors import SettingsError
from docenrich.solr import dates
from docenrich.solr.formats import FORMATS
from docenrich.solr.nodes import node_url, parse_urls, parse_zookeeper
from docenrich.solr.parameters import in_order, split_path


def test_locations_as_people_type_them():
    assert parse_urls(" HTTP://a:1/solr/#/docs/ ,\nb:2") == ("http://a:1/solr/docs", "http://b:2/solr")
    assert parse_zookeeper(" a:2181, b_1 ,[::1]:2181/x/y/ ") == ("a:2181,b_1,[::1]:2181", "/x/y")
    assert parse_zookeeper("a:2181/") == ("a:2181", "")
    assert node_url("my_host:8983_search%2Fsolr", "https") == "https://my_host:8983/search/solr"


@given(st.text() | st.text("a:/,.1[]#?@ %-TZ"))
def test_typed_values_are_understood_or_refused(text):
    for parse in (parse_urls, parse_zookeeper, dates.lower_bound, lambda path: split_path(path, "Path")):
        try:
            assert parse(text)
        except SettingsError:
            continue


@given(st.lists(st.integers(0, 999), unique=True))
def test_numbered_names(numbers):
    ordered = in_order(f"facet.field.{number}" for number in numbers)
    assert ordered == [(f"facet.field.{number}", "facet.field") for number in sorted(numbers)]


@given(st.datetimes(timezones=st.just(timezone.utc)))
def test_dates_survive_a_round_trip(moment: datetime):
    text = moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    assert dates.to_text(dates.to_millis(text)) == text


@pytest.mark.parametrize(
    "typed", ["2024-01-31", " 2024-01-31t00:00:00z", "2024-01-31 01:00+01:00", '"2024-01-31T00:00:00.0000Z"']
)
def test_initial_date_as_people_type_it(typed):
    assert dates.lower_bound(typed) == "2024-01-31T00:00:00.000Z"


@pytest.mark.parametrize("typed", ["01/02/2024", "2024-02-30", "* TO *] OR id:[*"])
def test_a_doubtful_initial_date_is_refused(typed):
    with pytest.raises(SettingsError, match="Initial Date Filter"):
        dates.lower_bound(typed)


legal = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"], include_characters="\t\r\n"), min_size=1)


@given(legal, legal)
def test_text_stays_text_in_xml(name, value):
    xml = FORMATS["XML"]
    (field,) = ElementTree.fromstring(xml.join([xml.write([{name: value}])])).iter("field")
    assert (field.get("name"), field.text) == (name, value)


def test_xml_of_numbers_children_and_control_characters():
    document = {"a": [1, 2.5, True, None], "b": {"id": "\x00"}, "_childDocuments_": [{"id": "2"}]}
    assert FORMATS["XML"].write([document]).decode() == (
        '<doc><field name="a">1</field><field name="a">2.5</field><field name="a">true</field>'
        '<field name="b"><doc><field name="id">#0;</field></doc></field><doc><field name="id">2</field></doc></doc>'
    )
