"""The client of a Philter server, versions 2 to 4."""
