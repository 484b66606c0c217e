"""What both extraction processors promise. `extractor(properties)` makes a runner of either."""

import io
import zipfile
from email.message import EmailMessage

import pytest

from docenrich.cli.demo import SAMPLES

WORD = (SAMPLES / "leave-request.docx").read_bytes()
PDF = (SAMPLES / "site-survey.pdf").read_bytes()


def zipped():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("inner.txt", "Words inside the archive.")
    return saved.getvalue()


def locked_pdf():
    from reportlab.pdfgen.canvas import Canvas

    saved = io.BytesIO()
    page = Canvas(saved, encrypt="open sesame")
    page.drawString(72, 720, "Words behind a password.")
    page.save()
    return saved.getvalue()


class ExtractionContract:
    def test_text_and_metadata(self, extractor):
        result = extractor().process(PDF, {"filename": "misnamed.docx"})
        assert (result.text.startswith("Solar power survey\n"), result.attributes["mime.type"]) == (
            True,
            "text/plain",
        )
        expected = {
            "type": "application/pdf",
            "title": "Solar power survey",
            "author": "Jane Doe",
            "pages": "1",
        }
        expected |= {"truncated": "false", "dc_creator": "Jane Doe"}
        assert {key: result.attributes[f"document.{key}"] for key in expected} == expected

    def test_mappings_stay_under_the_prefix(self, extractor):
        properties = {
            "Field Mappings": "dc:creator=filename",
            "Keep All Metadata": False,
            "Output Format": "JSON",
        }
        result = extractor(properties).process(WORD, {"filename": "a.docx"})
        assert (result.attributes["filename"], result.attributes["document.filename"]) == (
            "a.docx",
            "Jane Doe",
        )
        assert result.json()["metadata"] == {"filename": "Jane Doe"}
        assert "Every detail is fictional" in result.json()["text"]

    @pytest.mark.parametrize(("repeats", "truncated"), [(4, "false"), (5, "true"), (50_000, "true")])
    def test_the_write_limit_cuts_between_characters(self, extractor, repeats, truncated):
        result = extractor({"Content Write Limit": 12}).process("\ufeff" + "né😀" * repeats)
        assert (result.relationship, result.text) == ("success", "né😀" * 4)
        assert result.attributes["document.truncated"] == truncated

    def test_archives_can_be_passed_over_but_not_attachments(self, extractor):
        assert "Words inside the archive." in extractor().process(zipped()).text
        runner = extractor({"Extract Archives Content": False})
        result = runner.process(zipped())
        assert (result.relationship, result.text) == ("success", "")
        assert result.attributes["document.archive_skipped"] == "true"
        assert "Invoice 1042" in runner.process((SAMPLES / "refund-request.eml").read_bytes()).text

    def test_an_unreadable_attachment_is_flagged(self, extractor):
        mail = EmailMessage()
        mail["From"], mail["To"], mail["Subject"] = "a@example.com", "b@example.com", "Locked"
        mail.set_content("See the attachment.")
        mail.add_attachment(locked_pdf(), "application", "pdf", filename="a.pdf")
        result = extractor().process(bytes(mail))
        assert "See the attachment." in result.text
        assert result.attributes["document.unreadable_codes"] == "extract.encrypted"

    def test_a_password(self, extractor):
        assert extractor({"Password": "open sesame"}).process(locked_pdf()).text == "Words behind a password."

    def test_each_kind_of_bad_file_has_its_code(self, extractor):
        runner = extractor()
        for content, code in [
            (b"", "extract.empty"),
            (locked_pdf(), "extract.encrypted"),
            (PDF[:200], "extract.corrupt"),
            (WORD[: len(WORD) // 2], "extract.corrupt"),
            (b"\x00\x01\x02\x03\xfe" * 200, "extract.unsupported"),
        ]:
            result = runner.process(content)
            assert (result.relationship, result.attributes["error.code"], result.content) == (
                "failure",
                code,
                content,
            )
