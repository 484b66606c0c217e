"""Media types that several jobs name."""

UNKNOWN = "application/octet-stream"
PDF = "application/pdf"
JSON = "application/json"
TEXT = "text/plain"
