"""Trust and client keys, from PEM files or PKCS12 stores."""

from __future__ import annotations

import secrets
import ssl
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from docenrich.common import codes

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.serialization.pkcs12 import PKCS12KeyAndCertificates


@dataclass(frozen=True)
class Store:
    """A PEM file or a PKCS12 store."""

    path: str
    password: str | None = field(default=None, repr=False)
    pkcs12: bool = False
    key_path: str | None = None


@dataclass(frozen=True)
class TlsSettings:
    """With no trust store, the system's certificates are trusted. Servers are always verified."""

    trust: Store | None = None
    identity: Store | None = None

    def context(self) -> ssl.SSLContext:
        store = self.trust
        try:
            context = ssl.create_default_context(cadata=self.trusted_pem())
            if store := self.identity:
                _load_identity(context, store)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or "wrong password, or not in the expected format"
            raise codes.INVALID_SETTING(
                f"Cannot load {store.path if store else 'the certificates'}: {reason}. "
                "Use PEM files, or an SSL Context Service with PKCS12 stores."
            ) from None
        return context

    def trusted_pem(self) -> str | None:
        if self.trust is None:
            return None
        if self.trust.pkcs12:
            pem = _certificates(_open_pkcs12(self.trust)).decode()
        else:
            # Bundles carry comments in any encoding, and the ssl module takes ASCII alone.
            pem = Path(self.trust.path).read_bytes().replace(b"\0", b"").decode("ascii", "ignore")
        if not pem:
            raise ValueError("no certificates")  # An empty value would mean the system's certificates.
        return pem


def _open_pkcs12(store: Store) -> PKCS12KeyAndCertificates:
    from cryptography.hazmat.primitives.serialization import pkcs12

    return pkcs12.load_pkcs12(
        Path(store.path).read_bytes(), store.password.encode() if store.password else None
    )


def _certificates(opened: PKCS12KeyAndCertificates) -> bytes:
    from cryptography.hazmat.primitives.serialization import Encoding

    entries = [opened.cert, *opened.additional_certs]
    return b"".join(entry.certificate.public_bytes(Encoding.PEM) for entry in entries if entry)


def _load_identity(context: ssl.SSLContext, store: Store) -> None:
    if not store.pkcs12:
        # Without a password OpenSSL would ask for one on the terminal.
        context.load_cert_chain(store.path, store.key_path, store.password or "")
        return
    from cryptography.hazmat.primitives import serialization as pem

    opened = _open_pkcs12(store)
    if opened.key is None:
        raise ValueError("no private key")
    # The ssl module reads keys from files alone, so the key is written under a password that is never stored.
    password = secrets.token_hex().encode()
    key = opened.key.private_bytes(
        pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.BestAvailableEncryption(password)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "identity.pem")
        path.write_bytes(key + _certificates(opened))
        context.load_cert_chain(path, password=password)
