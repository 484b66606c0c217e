import ast
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from docenrich.cli.doctor import server
from docenrich.cli.doctor.installation import read_properties
from docenrich.cli.main import main
from docenrich.testing.servers.base import FakeServer, Response
from narbuild import root
from narbuild.target import PYTHONS, Target
from tests.narbuild_tests.wheelhouse import HERE, Wheelhouse


@pytest.fixture
def wheelhouse(tmp_path, monkeypatch):
    monkeypatch.delenv("NIFI_HOME", raising=False)
    return Wheelhouse(tmp_path, monkeypatch)


@pytest.fixture
def home(tmp_path):
    home = tmp_path / "nifi home"
    for name in ("conf/nifi.properties", "lib/nifi-runtime-2.3.0.jar", "python/framework/Controller.py"):
        (home / name).parent.mkdir(parents=True)
        (home / name).touch()
    configure(home, f"nifi.python.command={sys.executable}")
    return home


def configure(home, *lines):
    (home / "conf" / "nifi.properties").write_text("\n".join(lines))


@pytest.fixture
def doctor(capsys):
    def run(*arguments):
        status = main(["doctor", *map(str, arguments)])
        report = capsys.readouterr().out
        assert status == ("FAIL" in report)
        assert report.count("FAIL") == report.count("Fix: ")
        return report

    return run


def test_a_sound_install_from_the_nar_with_a_bare_python(wheelhouse, home):
    wheelhouse.add("native", {"native/__init__.py": "", "native/libnative.so": "loaded through ctypes"})
    nar = wheelhouse.build(out=home / "lib")
    done = subprocess.run([sys.executable, "-I", "-S", nar, home], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "NiFi 2.3.0" in done.stdout
    assert "native packages load: native\n" in done.stdout


def test_what_runs_on_the_wrong_python_parses_as_python_3_8():
    paths = [*Path(server.__file__).parent.glob("*.py"), *Path(root.__file__).parent.glob("*.py")]
    for path in paths:
        tree = ast.parse(path.read_text(), feature_version=(3, 8))
        imported = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
        assert all(name.startswith("docenrich.cli") for name in imported if name.startswith("docenrich"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("#nifi.python.command=python3", "Python is not enabled"),
        ("nifi.python.command=  ", "Python is not enabled"),
        ("nifi.python.command=/no/such/python3", "no such program"),
        (f'nifi.python.command="{sys.executable}"', "takes quotes"),
        ("nifi.python.command=true", "does not run as a Python"),
    ],
)
def test_python_that_is_off_or_wrong(doctor, home, line, words):
    configure(home, line)
    report = doctor(home)
    assert words in report
    assert "Fix: Set nifi.python.command in" in report


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_properties_in_an_encoding_that_nifi_misreads(doctor, home, encoding):
    (home / "conf" / "nifi.properties").write_text(f"nifi.python.command={sys.executable}", encoding)
    assert "byte order mark, which NiFi misreads" in doctor(home)


def test_a_nar_for_another_python(doctor, wheelhouse, home):
    other = next(python for python in PYTHONS if python != HERE.python)
    wheelhouse.build(Target(other, HERE.machine), out=home / "extensions")
    report = doctor(home)
    assert f"FAIL  This docenrich NAR was built for Python {other}" in report
    assert f"`make nar PYTHON={HERE.python} PLATFORM=linux_{HERE.machine}`" in report


def test_a_nar_that_needs_a_newer_glibc(doctor, wheelhouse):
    wheelhouse.add("future", {}, tag=f"py3-none-manylinux_2_99_{HERE.machine}")
    assert "FAIL  This docenrich NAR needs glibc 2.99 or later" in doctor("--nar", wheelhouse.build())


def test_each_package_that_fails_or_crashes_is_named(doctor, wheelhouse, home):
    missing = "raise ImportError('libstdc++.so.6: cannot open shared object file')"
    for name, code in [("crashes", "import os; os.kill(os.getpid(), 9)"), ("fails", missing), ("loads", "")]:
        wheelhouse.add(name, {f"{name}/__init__.py": code, f"{name}/lib.so": ""})
    wheelhouse.add("junk", {"junk.so": "PyInit_junk\0 and no machine code"})
    configure(home, f"nifi.python.command={sys.executable}", "nifi.nar.library.directory.custom=../nars")
    wheelhouse.build(out="nars")
    report = doctor(home)
    assert "FAIL  crashes does not load: Python ended with SIGKILL" in report
    assert "Fix: Install the system package that holds libstdc++.so.6." in report
    assert "FAIL  junk does not load" in report
    assert "native packages load: loads\n" in report


def test_a_missing_a_doubled_and_a_damaged_nar(doctor, wheelhouse, home):
    assert "FAIL  NiFi has no docenrich NAR" in doctor(home)
    configure(home)
    nar = wheelhouse.build(out=home / "lib")
    wheelhouse.build(out=home / "extensions", slim=True)
    assert "are both version" in doctor(home)
    nar.write_bytes(nar.read_bytes().replace(b"Apache License", b"Apache Licence"))
    assert "does not have the SHA-256" in doctor(home)
    nar.write_bytes(nar.read_bytes()[:-1000])
    assert "cut short" in doctor(home)


def test_a_folder_that_is_no_nifi_2(doctor, home):
    assert "FAIL  Cannot read" in doctor(home / "lib")
    (home / "python" / "framework" / "Controller.py").unlink()
    assert "FAIL  NiFi's Python side is missing" in doctor(home)
    (home / "lib" / "nifi-runtime-2.3.0.jar").rename(home / "lib" / "nifi-runtime-1.28.1.jar")
    assert "FAIL  NiFi 1.28.1 is too old" in doctor(home)


def test_without_a_nifi_the_installed_packages_are_checked(doctor, wheelhouse):
    report = doctor()
    assert "FAIL" not in report
    assert "lxml" in report


@pytest.mark.parametrize(
    "content",
    [
        b"key=/a b/c",
        b"# key=old\r\n  key = /a b/c  \r\nblank=\r\n",
        b"\xef\xbb\xbf# Licensed\nkey=first\nkey:/a\\ b/\\\n    \\u0063\n",
        b"! a comment that ends in \\\rkey /a b/c\r",
    ],
)
def test_properties_as_people_save_them(content):
    values = read_properties(content)
    assert values["key"] == "/a b/c"
    assert "blank" not in values


class Answering(FakeServer):
    def handle(self, request):
        return Response(int(request.path.strip("/")), b"")


@pytest.mark.parametrize(("status", "fails"), [(200, False), (401, False), (404, True), (503, True)])
def test_a_servers_answer_is_reported_without_secrets(status, fails):
    with Answering() as fake:
        finding = server.check(f" user:hunter2@{fake.host}:{fake.port}/{status}?key=hunter2 ", None)
    assert f"answers HTTP {status}" in finding.fact
    assert bool(finding.fix) == fails
    assert "hunter2" not in str(finding)


def test_a_server_that_cannot_be_reached(doctor, home, monkeypatch):
    monkeypatch.setattr(server, "TIMEOUT", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert f"FAIL  {url} refuses the connection" in doctor(home, "--url", url)
        silent.listen()
        assert "does not answer within" in server.check(url, None).fact
    assert "not an http or https URL" in server.check("ftp://127.0.0.1:x", None).fact
