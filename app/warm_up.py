"""`coupdate app` runs this before it serves, so that no page waits for a library or for the slowest queries."""

from contextlib import suppress
from importlib import import_module

import duckdb

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.explore import graph, memory, overview, parts

for module in ("altair", "pandas", "polars", "coupdate.api.asking", "coupdate.explore.changes", "pygments.lexers"):
    import_module(module)


def prepare(codebase: Codebase) -> None:
    """Read what is slowest while the browser starts."""
    with suppress(CoupdateError, duckdb.Error):  # the page will say what is wrong
        if memory.is_built(codebase):
            overview.strongest_couplings(codebase)
            overview.hidden_couplings(codebase)
            overview.hotspots(codebase)
            graph.read_relation(codebase)
            parts.routine_period(codebase)
