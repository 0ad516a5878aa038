"""`python -m coupdate`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `-m` puts the current folder first on the import path, and that folder is the repository under analysis.
    if sys.path and Path(sys.path[0]) == Path.cwd():
        del sys.path[0]
    from coupdate.cli.main import main

    main(prog_name="coupdate")
