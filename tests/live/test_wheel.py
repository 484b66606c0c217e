"""The wheel, as a user gets it: in a new environment, outside the checkout, with no extras."""

import os
import shutil
import subprocess
import sys

from tests.corpora import ROOT


def test_the_installed_wheel_runs_the_demo(tmp_path):
    # setuptools builds in the source folder, and would reuse what an earlier build left there.
    source = tmp_path / "source"
    for name in ("extensions", "requirements"):
        shutil.copytree(
            ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, source]
    subprocess.run(build, check=True)
    shutil.rmtree(source)

    (wheel,) = tmp_path.glob("*.whl")
    uv, venv = [sys.executable, "-m", "uv", "--quiet"], tmp_path / "venv"
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
    pinned = ["--constraint", ROOT / "requirements" / "dev.lock"]
    subprocess.run([*uv, "pip", "install", "--python", venv, *pinned, wheel], check=True)

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    demo = [venv / "bin" / "docenrich", "demo", "--out", tmp_path / "out"]
    subprocess.run(demo, cwd=tmp_path, env=environment, check=True)
    records = tmp_path / "out" / "records.jsonl"
    assert "Refunds" in records.read_text()
    assert "john.doe@example.net" not in records.read_text()
