"""The client for a Tika server, version 2, 3 or 4."""
