"""Real servers on loopback, for tests and benchmarks."""

import sys
from pathlib import Path

# The builder is not installed with the package, and benchmarks run without pytest's path setting.
sys.path.append(str(Path(__file__).resolve().parents[3] / "nar-build"))
