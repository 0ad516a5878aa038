"""Imports Great Expectations safely. Import this before anything of that library.

It tries Spark Connect, which ends the whole process, with status 0, when pyspark is installed without its Connect
extra and the program has no main file, as under `python -c`.
"""

import sys

_CONNECT = "pyspark.sql.connect"
_is_hidden = sys.modules.setdefault(_CONNECT, None) is None  # type: ignore[arg-type]
try:
    import great_expectations as gx
finally:
    if _is_hidden:
        del sys.modules[_CONNECT]

__all__ = ["gx"]
