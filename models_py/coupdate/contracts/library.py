"""Imports Great Expectations, without Spark and in less time. Import this before anything of that library.

It imports pyspark if it can, which takes a second and prints a warning. It also tries Spark Connect, which ends the
whole process, with status 0, when pyspark lacks its Connect extra and the program has no main file (`python -c`).
"""

import gc
import sys

# None in `sys.modules` makes an import fail. Connect is named too, since a build on Spark may have imported the rest.
_hidden = [name for name in ("pyspark", "pyspark.sql.connect") if name not in sys.modules]
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]
_was_collecting = gc.isenabled()
gc.disable()  # the library's objects live until the end, and the collector would scan them again and again
try:
    import great_expectations as gx

    gc.freeze()
finally:
    if _was_collecting:
        gc.enable()
    for _name in _hidden:
        del sys.modules[_name]

__all__ = ["gx"]
