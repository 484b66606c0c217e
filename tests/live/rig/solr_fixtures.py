"""One standalone Solr and one SolrCloud for the whole test session, each started on first use."""

import pytest

from tests.live.rig.solr import Solr, SolrCloud


@pytest.fixture(scope="session")
def solr(tmp_path_factory):
    with Solr(tmp_path_factory.mktemp("solr")) as server:
        yield server


@pytest.fixture(scope="session")
def solr_cloud(tmp_path_factory):
    with SolrCloud(tmp_path_factory.mktemp("solr-cloud")) as cloud:
        yield cloud
