import pytest

from tests.flows.definitions import FLOWS


@pytest.mark.parametrize("path", FLOWS, ids=lambda path: path.stem)
def test_the_file_is_current(path):
    assert path.read_text() == FLOWS[path]().json(), "run `make docs`"


@pytest.mark.parametrize("build", FLOWS.values())
def test_only_failures_are_quarantined_and_nothing_is_dropped(build):
    parts = build().parts
    quarantined = [c for c in parts["connections"] if c["destination"]["type"] == "FUNNEL"]
    routes = {name for connection in quarantined for name in connection["selectedRelationships"]}
    assert set() < routes <= {"failure", "final", "not.found", "permission.denied"}
    assert {name for p in parts["processors"] for name in p["autoTerminatedRelationships"]} <= {
        "success",
        "original",
    }
