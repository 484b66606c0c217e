"""Redaction: the result type and formats, the in-process engine, and the Philter client."""
