"""Philter's policy JSON, read strictly: every key is honoured, or refused by name."""
