"""Writes sweeps to the warehouse's `learned` tables."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import product
from typing import Any

import polars as pl

from coupdate.study.patterns import CLASSES, NOT_RELEVANT, RELEVANT
from coupdate.study.sweep import Fit
from coupdate.warehouse.database import Connection, append
from coupdate.warehouse.store import Warehouse

_SECONDS_AT_RISK = 5
_PARTS = {
    "learned.experiment_fits": ("training_relevant", "training_not_relevant", "attributes", "tree_size"),
    "learned.experiment_outcomes": ("actual", "predicted", "examples"),
    "learned.experiment_rules": ("position", "conditions", "predicted", "examples", "errors"),
    "learned.experiment_tests": ("attribute", "word", "level", "nodes"),
}


class Store:
    """Each write copies the warehouse, so quick sweeps are saved together. Closing saves what is left."""

    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse = warehouse
        self.unsaved: list[tuple[dict[str, Any], Sequence[Fit]]] = []
        self.saved_at = time.monotonic()

    def add(self, facts: dict[str, Any], fits: Sequence[Fit]) -> None:
        self.unsaved.append((facts, fits))
        if time.monotonic() - self.saved_at > _SECONDS_AT_RISK:
            self.flush()

    def flush(self) -> None:
        if self.unsaved:
            with self.warehouse.write() as draft, draft.connect() as con:
                con.begin()
                for facts, fits in self.unsaved:
                    _save(con, facts, fits)
                con.commit()
            self.unsaved, self.saved_at = [], time.monotonic()

    close = flush


def _save(con: Connection, facts: dict[str, Any], fits: Sequence[Fit]) -> None:
    """Make `facts` the sweep of its experiment, variant and protocol. Without `fits`, it shares a stored sweep."""
    key = {name: facts[name] for name in ("experiment", "variant", "protocol")}
    con.execute(f"delete from learned.experiment_sweeps where {' and '.join(f'{n} = ${n}' for n in key)}", key)
    row = {**facts, "finished_at": datetime.now(UTC).replace(tzinfo=None)}
    append(con, "learned.experiment_sweeps", pl.DataFrame([row]))
    # The two protocols stand side by side, so one left from other data or settings would mislead.
    con.execute(
        "delete from learned.experiment_sweeps where experiment = ? and variant = ? and study_id != ?",
        [facts["experiment"], facts["variant"], facts["study_id"]],
    )
    parts = [_parts(fit) for fit in fits]
    for index, (table, columns) in enumerate(_PARTS.items()):
        con.execute(f"delete from {table} where sweep_id not in (select sweep_id from learned.experiment_sweeps)")
        if fits:  # another run may have stored the same sweep meanwhile
            con.execute(f"delete from {table} where sweep_id = ?", [facts["sweep_id"]])
        rows = [
            (facts["sweep_id"], fit.ratio, *row) for fit, part in zip(fits, parts, strict=True) for row in part[index]
        ]
        append(con, table, pl.DataFrame(rows, ["sweep_id", "ratio", *columns], orient="row", infer_schema_length=None))


def _parts(fit: Fit) -> tuple[list[tuple[object, ...]], ...]:
    cells = zip(product(CLASSES, CLASSES), fit.confusion.ravel().tolist(), strict=True)
    return (
        [(int(fit.sampled[RELEVANT]), int(fit.sampled[NOT_RELEVANT]), fit.attributes, fit.reading.size)],
        [(*classes, examples) for classes, examples in cells if examples],
        [(position, *rule) for position, rule in enumerate(fit.reading.rules, start=1)],
        [(*test, nodes) for test, nodes in fit.reading.tests.items()],
    )
