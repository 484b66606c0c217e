"""`python3 docenrich-*.nar NIFI_HOME` runs the doctor, on any Python 3.8 or later."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 8):  # noqa: UP036
        sys.exit("This Python is too old. Run the doctor with the Python that NiFi is to use, 3.10 or later.")
    sys.path.insert(0, str(Path(__file__).parent / "NAR-INF" / "bundled-dependencies"))
    from docenrich.cli import doctor

    parser = argparse.ArgumentParser(description=doctor.__doc__)
    doctor.add_arguments(parser)
    words = sys.argv[2:] if sys.argv[1:2] == ["doctor"] else sys.argv[1:]
    arguments = parser.parse_args(words)
    arguments.running_from = Path(__file__).parent
    sys.exit(doctor.run(arguments))
