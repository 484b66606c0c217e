"""Indexing into and reading from Apache Solr, standalone or SolrCloud."""
