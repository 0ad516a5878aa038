"""`coupdate app` runs this before it serves, so that no page waits for a library or for the slowest queries."""

from contextlib import suppress
from importlib import import_module

import duckdb

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.explore import diagrams, graph, memory, overview, parts, paths

for module in ("altair", "pandas", "polars", "coupdate.api.asking", "coupdate.explore.changes", "pygments.lexers"):
    import_module(module)

# In the order in which the Overview and then the other pages need them.
AHEAD = (
    *(overview.contents, diagrams.why_unread, diagrams.staleness, overview.period, overview.activity),
    *(overview.group_sizes, overview.hotspots, paths.short_names, overview.strongest_couplings),
    *(overview.hidden_couplings, overview.imports, graph.read_relation, parts.names, parts.routine_period),
)


def prepare(codebase: Codebase) -> None:
    """Read the first pages' figures while the browser starts."""
    with suppress(CoupdateError, duckdb.Error):  # the page will say what is wrong
        for read in AHEAD if memory.is_built(codebase) else ():
            read(codebase)
