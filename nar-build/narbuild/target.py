"""The Python and the platform that a NAR is built for."""

from __future__ import annotations

import re
from dataclasses import dataclass

from narbuild.errors import BuildError

PYTHONS = ("3.10", "3.11", "3.12", "3.13")
MACHINES = {"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64"}
LEGACY_TAGS = {"manylinux1": 5, "manylinux2010": 12, "manylinux2014": 17}
# The minor version of glibc in Debian 12, which NiFi's Docker image is built on.
NEWEST_GLIBC = 36


@dataclass(frozen=True)
class Target:
    python: str
    machine: str

    @classmethod
    def parse(cls, python: str, platform: str) -> Target:
        """Takes the usual spellings: `3.11`, `python3.11.7`, `cp311`; `linux_aarch64`, `linux/arm64`."""
        found = re.fullmatch(r"(?:python|cp)?3\.?(\d+)(?:\.\d+)?", python.strip().lower())
        if not found or f"3.{found[1]}" not in PYTHONS:
            raise BuildError(f"Cannot build for Python {python!r}. Choose one of {', '.join(PYTHONS)}.")
        machine = re.sub(r"^linux[-_/]", "", platform.strip().lower())
        if machine not in MACHINES:
            raise BuildError(f"Cannot build for {platform!r}. Choose linux_x86_64 or linux_aarch64.")
        return cls(f"3.{found[1]}", MACHINES[machine])

    def __str__(self) -> str:
        return f"cp{self.python.replace('.', '')}-linux_{self.machine}"

    def markers(self) -> dict[str, str]:
        """Every environment marker, so that none is filled in from the host."""
        return {
            "implementation_name": "cpython",
            "implementation_version": f"{self.python}.0",
            "os_name": "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            "platform_release": "",
            "platform_system": "Linux",
            "platform_version": "",
            "python_full_version": f"{self.python}.0",
            "python_version": self.python,
            "sys_platform": "linux",
        }

    def platform_tags(self) -> list[str]:
        """Oldest glibc first: of a package's wheels, the one that runs on most systems is taken."""
        modern = [f"manylinux_2_{minor}" for minor in range(5, NEWEST_GLIBC + 1)]
        return [f"{tag}_{self.machine}" for tag in sorted([*modern, *LEGACY_TAGS], key=glibc_minor)]


def glibc_minor(platform_tag: str) -> int:
    """N, where a wheel with this tag needs glibc 2.N. It is 0 for pure Python."""
    found = re.match(r"manylinux_2_(\d+)", platform_tag)
    return int(found[1]) if found else LEGACY_TAGS.get(platform_tag.split("_")[0], 0)
