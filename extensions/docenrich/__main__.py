"""`python -m docenrich`."""

import sys

from docenrich.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
