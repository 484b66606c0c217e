"""OpenDocument files with a password. The manifest says how each part was encrypted."""

from __future__ import annotations

import base64
import hashlib
import zlib

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC

from docenrich.extract import codes
from docenrich.extract.formats.archives import wrong_password
from docenrich.extract.formats.package import ZipPackage
from docenrich.extract.formats.xml import Element, local_name
from docenrich.extract.reading import Reading
from docenrich.extract.source import Source

_MANIFEST = "{urn:oasis:names:tc:opendocument:xmlns:manifest:1.0}"


class EncryptedPackage(ZipPackage):
    def __init__(self, source: Source, reading: Reading, manifest: Element) -> None:
        super().__init__(source, reading)
        self._recipes = {
            recipe.getparent().get(_MANIFEST + "full-path"): recipe
            for recipe in manifest.iter(_MANIFEST + "encryption-data")
        }
        ciphers = {cipher.get(_MANIFEST + "algorithm-name", "") for cipher in manifest.iter("{*}algorithm")}
        if not all(cipher.endswith("-cbc") for cipher in ciphers):
            raise codes.ENCRYPTED("The OpenDocument file is encrypted in a way that is not supported.")

    def _read(self, name: str) -> bytes:
        data = super()._read(name)
        if name not in self._recipes:
            return data
        settings = {
            (local_name(step), key.removeprefix(_MANIFEST)): value
            for step in self._recipes[name]
            for key, value in step.items()
        }
        password = self.reading.options.password
        digest = settings.get(("start-key-generation", "start-key-generation-name"), "sha1")
        start = hashlib.new("sha256" if digest.endswith("sha256") else "sha1", (password or "").encode())
        key = PBKDF2HMAC(
            SHA1(),
            int(settings.get(("key-derivation", "key-size"), 16)),
            base64.b64decode(settings["key-derivation", "salt"]),
            int(settings["key-derivation", "iteration-count"]),
        ).derive(start.digest())
        vector = base64.b64decode(settings["algorithm", "initialisation-vector"])
        deflated = Cipher(algorithms.AES(key), modes.CBC(vector)).decryptor().update(data)

        checksum = base64.b64decode(self._recipes[name].get(_MANIFEST + "checksum", ""))
        checked = deflated[: -deflated[-1]][:1024]
        if checksum not in (hashlib.sha256(checked).digest(), hashlib.sha1(checked).digest()):
            raise wrong_password("OpenDocument file", password)
        plain = zlib.decompressobj(-zlib.MAX_WBITS).decompress(deflated, self.reading.room() + 1)
        self.reading.expand(len(plain))
        return plain
