"""From a lock file to the wheels for a target, downloaded once and checked against the lock's hashes."""

from __future__ import annotations

import email
import hashlib
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from email.message import Message
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from narbuild.cache import CACHE, locked
from narbuild.errors import BuildError
from narbuild.target import Target, glibc_minor


@dataclass(frozen=True)
class Pin:
    name: str
    version: Version
    hashes: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join([f"{self.name}=={self.version}", *(f"--hash=sha256:{h}" for h in self.hashes)])


@dataclass(frozen=True)
class Wheel:
    pin: Pin
    path: Path
    sha256: str

    def metadata(self) -> Message:
        with zipfile.ZipFile(self.path) as wheel:
            names = wheel.namelist()
            name = next(n for n in names if n.endswith(".dist-info/METADATA") and n.count("/") == 1)
            return email.message_from_string(wheel.read(name).decode())

    def glibc_minor(self) -> int:
        return min(glibc_minor(tag.platform) for tag in parse_wheel_filename(self.path.name)[3])


def read_lock(lock: Path, target: Target) -> list[Pin]:
    """The pins whose markers hold on the target. pip would evaluate them for the host."""
    pins = []
    for line in lock.read_text().replace("\\\n", " ").splitlines():
        if line.strip() and not line.lstrip().startswith("#"):
            text, *hashes = (part.strip() for part in line.split("--hash=sha256:"))
            requirement = Requirement(text)
            if requirement.marker is None or requirement.marker.evaluate(target.markers()):
                (specifier,) = requirement.specifier
                name = canonicalize_name(requirement.name)
                pins.append(Pin(name, Version(specifier.version), tuple(hashes)))
    return pins


def fetch(pins: list[Pin], target: Target) -> list[Wheel]:
    folder = CACHE / "wheels" / str(target)
    if any((pin.name, pin.version) not in _present(folder) for pin in pins):
        with locked(folder):
            present = _present(folder)
            _download([pin for pin in pins if (pin.name, pin.version) not in present], target, folder)
    present = _present(folder)
    return [_checked(pin, present[pin.name, pin.version]) for pin in pins]


def sha256_of(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _present(folder: Path) -> dict[tuple[str, Version], Path]:
    return {parse_wheel_filename(path.name)[:2]: path for path in folder.glob("*.whl")}


def _checked(pin: Pin, path: Path) -> Wheel:
    sha256 = sha256_of(path)
    if sha256 not in pin.hashes:
        raise BuildError(f"{path} does not have a hash that the lock file lists. Delete it and build again.")
    return Wheel(pin, path, sha256)


def _download(pins: Iterable[Pin], target: Target, folder: Path) -> None:
    if not (wanted := "\n".join(map(str, pins))):
        return
    folder.mkdir(exist_ok=True)
    # Wheels are moved in whole, because other builds read the folder without taking the lock.
    with tempfile.TemporaryDirectory(dir=folder) as draft:
        requirements = Path(draft, "wanted.txt")
        requirements.write_text(wanted)
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--require-hashes"]
        command += ["--only-binary=:all:", "--implementation=cp", f"--python-version={target.python}"]
        command += [f"--platform={tag}" for tag in target.platform_tags()]
        done = subprocess.run([*command, "-r", requirements, "-d", draft], capture_output=True, text=True)
        if done.returncode:
            raise BuildError(f"pip could not fetch the wheels for {target}:\n{done.stderr[-2000:]}")
        for wheel in Path(draft).glob("*.whl"):
            wheel.rename(folder / wheel.name)
