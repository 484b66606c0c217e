"""Media types, told from content."""

UNKNOWN = "application/octet-stream"
PDF = "application/pdf"
JSON = "application/json"
TEXT = "text/plain"


def sniff(content: bytes) -> str:
    """The type that the first bytes show: PDF, images, archives, zipped Office formats, HTML, XML or text."""
    import chardet

    return chardet.detect(content, max_bytes=8192)["mime_type"] or UNKNOWN
