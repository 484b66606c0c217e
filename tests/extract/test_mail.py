import base64
from email.message import EmailMessage

import compressed_rtf
import pytest

from tests.extract.builders import Scans, pdf, picture, read, refusal, sample, zipped
from tests.extract.compound import compound, message

SUBJECT, SENDER, BODY, RTF, HTML, NAME, ADDRESS, DATA, FILE = (
    0x37, 0xC1A, 0x1000, 0x1009, 0x1013, 0x3001, 0x3003, 0x3701, 0x3707,
)  # fmt: skip
HEADING = "Subject: Prunes à vendre\nFrom: Zoë Doe <zoe@example.org>\n"


def mail(text="Plain body", subject="Prunes à vendre"):
    made = EmailMessage()
    made["From"], made["Subject"] = "Zoë Doe <zoe@example.org>", subject
    made["Date"] = "Tue, 4 Feb 2020 10:00:00 +0100"
    made.set_content(text)
    return made


@pytest.mark.parametrize(
    "save",
    [
        bytes,
        lambda made: b"\xef\xbb\xbf" + bytes(made).replace(b"\n", b"\r\n"),
        lambda made: bytes(made).replace(b"\n", b"\r"),
        lambda made: bytes(made).decode().encode("utf-16"),
        lambda made: b"From zoe Tue Feb  4 10:00:00 2020\n" + bytes(made),
    ],
)
def test_a_message_however_it_is_saved(save):
    result = read(save(mail()))
    assert result.text == HEADING + "Plain body"
    assert [result.metadata[key] for key in ("dc:title", "dc:creator", "dcterms:created")] == [
        ["Prunes à vendre"],
        ["Zoë Doe <zoe@example.org>"],
        ["2020-02-04T09:00:00Z"],
    ]


def test_raw_headers_and_wrong_charsets():
    start = "From: a@example.org\nSubject: Café\nContent-Type: text/plain; charset=us-ascii\n\n"
    assert read(start + "Déjà vu à Noël").text == "Subject: Café\nFrom: a@example.org\nDéjà vu à Noël"


@pytest.mark.parametrize(
    ("page", "expected"), [("<p>Rich body", "Rich body"), ("<style>p {}</style>", "Plain body")]
)
def test_the_body_comes_once(page, expected):
    made = mail()
    made.add_alternative(page, "html")
    assert read(bytes(made)).text == HEADING + expected


def test_attachments_are_read_and_pictures_are_not():
    made = mail()
    made.add_alternative('<p>Rich<img src="cid:logo">', "html")
    made.get_payload()[1].add_related(picture(), "image", "png", cid="<logo>")
    made.add_attachment(zipped({"a.pdf": pdf("Survey")}), "application", "octet-stream", filename="été.zip")
    made.add_attachment(picture(), "image", "png", filename="scan.png", disposition="inline")
    made.add_attachment(mail("Inner body", "Earlier"))
    made.add_attachment(b"\0\1\2\3" * 99, "application", "octet-stream", filename="a.bin")
    result = read(bytes(made), Scans(), extract_archives=False)
    assert result.text.removeprefix(HEADING).split("\n") == [
        *("Rich", "été.zip", "a.pdf", "Survey", "scan.png", "Scan 1"),
        *("Subject: Earlier", "From: Zoë Doe <zoe@example.org>", "Inner body", "a.bin"),
    ]
    assert (result.unreadable, result.metadata["dc:title"]) == (("extract.unsupported",), ["Prunes à vendre"])
    assert read(bytes(made)[:-200]).truncated


def test_a_forwarded_message_in_base64():
    start = b"From: a@example.org\nTo: b\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    assert read(start + base64.encodebytes(bytes(mail()))).text.endswith(HEADING + "Plain body")


def test_encrypted_mail_is_flagged():
    result = read("From: a@example.org\nSubject: S\nContent-Type: application/pkcs7-mime\n\nMIAGCSqG")
    assert (result.text, result.unreadable) == ("Subject: S\nFrom: a@example.org", ("extract.encrypted",))


def test_a_mailbox():
    result = read(b"".join(b"From zoe Tue\n" + bytes(mail(text)) for text in ("One\n>From here", "Two")))
    assert (result.text, result.media_type) == (f"{HEADING}One\nFrom here\n{HEADING}Two", "application/mbox")


@pytest.mark.parametrize(
    "body",
    [
        {BODY: "Café"},
        {BODY: "ignored", HTML: b"<p>Caf\xe9</p>", 0x3FDE: 28591},
        {RTF: compressed_rtf.compress(rb"{\rtf1\ansi\fromhtml1{\*\htmltag <p>}Caf\'e9}")},
    ],
    ids=["text", "html", "rtf"],
)
def test_outlook_bodies(body):
    recipients = [{NAME: "Roe", ADDRESS: "roe@example.org", 0xC15: 2}]
    result = read(compound(message({SUBJECT: "Plums", SENDER: "Doe", **body}, recipients=recipients)))
    assert result.text == "Subject: Plums\nFrom: Doe\nCc: Roe <roe@example.org>\nCafé"
    assert (result.media_type, result.metadata["dc:creator"]) == ("application/vnd.ms-outlook", ["Doe"])


@pytest.mark.parametrize("stated", [{0x3FFD: 1251}, {0x3FDE: 1251}, {0x3FDE: 65001}, {}])
def test_old_outlook_encodings(stated):
    body = "Поздние сливы отправлены из северного сада по железной дороге."
    assert (
        read(compound(message({SUBJECT: "Да", BODY: body, **stated}, narrow="cp1251"))).text
        == f"Subject: Да\n{body}"
    )


def test_outlook_attachments():
    inner = message({BODY: "Inner"}, attachments=[{FILE: "deep.txt", DATA: b"Deep"}], header=24)
    attachments = [
        {FILE: "a.docx", DATA: sample("letter.docx")},
        {NAME: "Earlier", DATA: inner},
        {FILE: "logo.png", DATA: picture(), 0x3712: "logo"},
        {FILE: "scan.png", DATA: picture()},
    ]
    content = compound(message({HTML: b'<p>Body<img src="cid:logo">'}, attachments=attachments))
    text = read(content, Scans()).text
    assert text.startswith("Body\na.docx\nThe harvest was late.")
    assert text.endswith("Earlier\nInner\ndeep.txt\nDeep\nscan.png\nScan 1")


@pytest.mark.parametrize(
    ("parameters", "body", "expected"),
    [
        (b"charset=utf-8", "Поздние сливы".encode() + b"\xd0 end", "Поздние сливы\ufffd end"),
        (
            b"format=flowed; DelSp=Yes",
            b"green \r\ngage  \r\nplums\r\n-- \r\nDoe",
            "greengage plums\n-- \nDoe",
        ),
    ],
)
def test_bodies_that_were_cut_into_lines(parameters, body, expected):
    head = b"MIME-Version: 1.0\r\nContent-Type: text/plain; %b\r\n\r\n" % parameters
    assert read(head + body).text == expected


def test_a_signed_outlook_message_gives_its_attachments():
    signed = (
        b'Content-Type: multipart/signed; protocol="application/pkcs7-signature"; boundary=b\r\n\r\n'
        b"--b\r\nContent-Type: text/plain; name=a.txt\r\nContent-Transfer-Encoding: base64\r\n\r\nUGx1bXM=\r\n"
        b"--b\r\nContent-Type: application/pkcs7-signature\r\n\r\nAAAA\r\n--b--\r\n"
    )
    content = compound(message({BODY: "Body"}, attachments=[{FILE: "smime.p7m", DATA: signed}]))
    assert read(content).text == "Body\nsmime.p7m\na.txt\nPlums"


def test_endless_forwarding_passes_the_limit():
    head = b"From: a@example.org\nSubject: Plums\nContent-Type: message/rfc822\n\n"
    assert refusal(head * 1_500) == "extract.archive_limit"
