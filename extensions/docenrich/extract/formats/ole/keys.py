"""The key of an encrypted Office 2007 or later file ([MS-OFFCRYPTO] 2.3.4.7 and 2.3.4.11).

msoffcrypto can derive it too, but the 50,000 or 100,000 rounds of hashing are nearly all the time that such a
file takes, and its loop is a third slower than this one.
"""

from __future__ import annotations

import hashlib
import struct
from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from docenrich.extract import codes

_STANDARD_ROUNDS = 50_000
_MOST_ROUNDS = 1_000_000
_KEY_BLOCK = bytes.fromhex("146e0be7abacd0d6")


def secret_key(kind: str, info: dict[str, Any], password: str) -> bytes:
    """`kind` and `info` are msoffcrypto's description of the file's encryption."""
    if kind == "standard":
        stretched = _stretch("sha1", info["verifier"]["salt"], password, _STANDARD_ROUNDS)
        final = hashlib.sha1(stretched + bytes(4)).digest().ljust(64, b"\0")
        halves = (hashlib.sha1(bytes(byte ^ pad for byte in final)).digest() for pad in (0x36, 0x5C))
        return b"".join(halves)[: info["header"]["keySize"] // 8]

    algorithm, salt, size = (
        info["passwordHashAlgorithm"].lower(),
        info["passwordSalt"],
        info["passwordKeyBits"] // 8,
    )
    if info["spinValue"] > _MOST_ROUNDS:
        raise codes.ENCRYPTED("The Office file asks for more rounds of password hashing than are supported.")
    stretched = _stretch(algorithm, salt, password, info["spinValue"])
    key = hashlib.new(algorithm, stretched + _KEY_BLOCK).digest()[:size].ljust(size, b"\x36")
    return Cipher(algorithms.AES(key), modes.CBC(salt)).decryptor().update(info["encryptedKeyValue"])[:size]


def _stretch(algorithm: str, salt: bytes, password: str, rounds: int) -> bytes:
    digest = hashlib.new(algorithm, salt + password.encode("utf-16-le")).digest()
    fresh = hashlib.new(algorithm).copy
    for counter in _counters(rounds):
        state = fresh()
        state.update(counter + digest)
        digest = state.digest()
    return digest


@lru_cache(maxsize=2)
def _counters(rounds: int) -> list[bytes]:
    return list(map(struct.Struct("<I").pack, range(rounds)))
