"""What the harness and NiFi must both do. `tests/live/test_contract.py` runs these same tests in real NiFi.

Each side gives four fixtures: `start` makes a runner for a probe, `set_properties` sets several at once,
`is_discovered` scans a module's source, and `release` is NiFi's version.
"""

from pathlib import Path

PROBES = Path(__file__).parents[1] / "live" / "probes"
