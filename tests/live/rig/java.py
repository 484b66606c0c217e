"""Finds a JDK, and fetches jars from Maven Central into the cache."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

from narbuild.cache import CACHE, cached, fingerprint

MINIMUM_JDK = 21
JDK_FOLDERS = ["/usr/lib/jvm", "/opt/java", "/Library/Java/JavaVirtualMachines", "~/.sdkman/candidates/java"]
# A test's JVM lives for a minute, so it starts quickly instead of reaching full speed. Not for benchmarks.
LIGHT_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin"
# Later versions of `copy` also want each file's parent pom, which some mirrors lack.
GOALS = {"copy": "2.8", "copy-dependencies": "3.6.1"}


@functools.cache
def java():
    """The `java` program of a JDK 21 or later: JAVA_HOME's, the default one, or one installed beside it."""
    homes = [Path(os.environ["JAVA_HOME"])] if os.environ.get("JAVA_HOME") else []
    if default := shutil.which("java"):
        homes.append(Path(default).resolve().parent.parent)
    for folder in JDK_FOLDERS:
        for home in sorted(Path(folder).expanduser().glob("*")):
            homes += [home, home / "Contents" / "Home"]
    for home in homes:
        release = home / "release"
        version = release.is_file() and re.search(r'JAVA_VERSION="(\d+)', release.read_text())
        if version and int(version[1]) >= MINIMUM_JDK:
            return home / "bin" / "java"
    raise RuntimeError(f"No JDK {MINIMUM_JDK} or later was found. Install one, or set JAVA_HOME.")


def artifacts(*coordinates):
    """A cached folder that holds just these files. Each is `group:artifact:version[:type]`."""
    items = "".join(f"<artifactItem>{_xml(coordinate)}</artifactItem>" for coordinate in coordinates)
    group, artifact = PLUGIN.split(":")
    plugin = f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
    settings = f"<configuration><artifactItems>{items}</artifactItems></configuration>"
    return _maven("copy", f"<build><plugins><plugin>{plugin}{settings}</plugin></plugins></build>")


def with_dependencies(*coordinates):
    """A cached folder that holds these jars and all that they need at run time."""
    items = "".join(f"<dependency>{_xml(coordinate)}</dependency>" for coordinate in coordinates)
    return _maven("copy-dependencies", f"<dependencies>{items}</dependencies>", "-DincludeScope=runtime")


def _xml(coordinate):
    parts = zip(["groupId", "artifactId", "version", "type"], coordinate.split(":"), strict=False)
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in parts)


def _maven(goal, body, *options):
    def fetch(folder):
        if not shutil.which("mvn"):
            raise RuntimeError("Maven was not found. Install it: the servers come from Maven Central.")
        pom = folder / "pom.xml"
        pom.write_text(f"<project><modelVersion>4.0.0</modelVersion>{_xml('rig:rig:1')}{body}</project>")
        command = [
            "mvn",
            "-B",
            "-q",
            "-f",
            pom,
            f"{PLUGIN}:{GOALS[goal]}:{goal}",
            f"-DoutputDirectory={folder}",
            *options,
        ]
        environment = {"MAVEN_OPTS": " ".join(LIGHT_JVM), **os.environ}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"Maven failed:\n{done.stdout[-3000:]}{done.stderr[-1000:]}")
        pom.unlink()

    return cached(CACHE / "maven" / fingerprint(goal, body), fetch)
