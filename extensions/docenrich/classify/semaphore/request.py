"""What is sent for one document."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from docenrich.classify.semaphore import codes
from docenrich.common import codes as common_codes
from docenrich.common.errors import DocenrichError
from docenrich.common.text import decode_text

ARTICLE_FLAGS = {"Single": "singlearticle", "Multi": "multiarticle", "Unknown": None}

Part = tuple[str, tuple[str | None, bytes, str | None]]

_DECLARES_ENCODING = re.compile(
    rb"<\?xml[^>]{0,200}encoding\s*=|<meta[^>]{0,200}charset\s*=|^content-type:[^<]{0,200}charset=",
    re.I | re.M,
)


@dataclass(frozen=True, repr=False)
class Submission:
    """The first of `content`, `body` and `url` that is not empty is what the server classifies."""

    content: bytes = b""
    filename: str | None = None
    body: str | None = None
    url: str | None = None
    title: str | None = None
    language: str | None = None
    metadata: Mapping[str, str] = field(default_factory=dict)
    threshold: int = 48
    articles: str = "Single"
    feedback: bool = False

    def parts(self) -> list[Part]:
        """The multipart form. The server goes by a flag's presence, so one that is off is left out."""
        if not (self.content or self.body or self.url):
            raise codes.NO_INPUT(
                "There is nothing to classify: the FlowFile has no content, and none of the attributes that "
                "Source Body Attribute and Source URL Attribute name."
            )
        fields = {
            "title": self.title,
            "threshold": str(self.threshold),
            "language": self.language,
            **({flag: "true"} if (flag := ARTICLE_FLAGS[self.articles]) else {}),
            "feedback": "true" if self.feedback else None,
            **{f"meta_{name}": value for name, value in self.metadata.items()},
            "body": None if self.content else self.body,
            "path": None if self.content or self.body else self.url,
        }
        parts: list[Part] = [
            (name, (None, value.encode(errors="replace"), None)) for name, value in fields.items() if value
        ]
        if self.content:
            filename = (self.filename or "document").encode(errors="replace").decode()
            parts.append(("UploadFile", (filename, self.content, "application/octet-stream")))
        return parts


def as_utf8(content: bytes, encoding: str) -> bytes:
    """Text in another encoding, as the server expects it. Other content is returned as it is.

    So is text that declares its own encoding, as HTML may: the declaration would become untrue.
    """
    if encoding == "UTF-8" or not content or _DECLARES_ENCODING.search(content, 0, 4096):
        return content
    try:
        return decode_text(content, encoding).encode()
    except DocenrichError as error:
        if error.code == common_codes.NOT_TEXT.name:
            return content
        raise common_codes.BAD_ENCODING(
            f"The content is not valid {encoding}. Set source.encoding to its real encoding."
        ) from None
