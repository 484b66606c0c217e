import base64
import hashlib
import zlib

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from tests.extract.builders import read, refusal, sample, unzipped, zipped


def wholly_encrypted(content, password, cipher="http://www.w3.org/2009/xmlenc11#aes256-gcm"):
    """As LibreOffice 24.8 saves a file, with a cheaper key."""
    salt, vector = b"s" * 16, b"v" * 12
    start = hashlib.sha256(password.encode()).digest()
    key = Argon2id(salt=salt, length=32, iterations=1, lanes=4, memory_cost=64).derive(start)
    manifest = f"""<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" xmlns:x="urn:x">
        <m:file-entry m:full-path="encrypted-package"><m:encryption-data>
        <m:algorithm m:algorithm-name="{cipher}" m:initialisation-vector="{base64.b64encode(vector).decode()}"/>
        <m:start-key-generation m:start-key-generation-name="http://www.w3.org/2001/04/xmlenc#sha256"/>
        <m:key-derivation x:argon2-iterations="1" x:argon2-memory="64" x:argon2-lanes="4" m:key-size="32"
            m:salt="{base64.b64encode(salt).decode()}"/>
        </m:encryption-data></m:file-entry></m:manifest>"""
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "encrypted-package": vector + AESGCM(key).encrypt(vector, zlib.compress(content)[2:-4], None),
            "META-INF/manifest.xml": manifest,
        }
    )


def test_a_wholly_encrypted_file_needs_its_password():
    plain = sample("letter.odt")
    locked = wholly_encrypted(plain, "orchard")
    assert read(locked, password="orchard") == read(plain)
    assert refusal(locked) == refusal(locked, password="meadow") == "extract.encrypted"


def test_another_cipher_is_refused():
    assert (
        refusal(wholly_encrypted(b"", "orchard", "Blowfish CFB"), password="orchard") == "extract.encrypted"
    )


def test_plain_empty_and_repeated_cells():
    files = unzipped(sample("ledger.ods"))
    row = (
        b'<table:table-row><table:table-cell office:value-type="string"><text:p>a</text:p></table:table-cell>'
        b'<table:table-cell table:style-name="x"/>'
        b'<table:table-cell table:number-columns-repeated="3" office:value="1"><text:p>b</text:p></table:table-cell>'
        b"</table:table-row></table:table>"
    )
    files["content.xml"] = files["content.xml"].replace(b"</table:table>", row, 1)
    assert "a\t\tb\tb\tb" in read(zipped(files)).text.splitlines()
