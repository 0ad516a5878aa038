"""How a codebase makes a report: which warehouse it reads, and how far that is built first."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from coupdate.api.codebase import Codebase
from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.reports.maat import Thresholds as Thresholds
from coupdate.reports.report import Report


def report(
    codebase: Codebase,
    name: str,
    options: Mapping[str, Any],
    *,
    top: int | None,
    logs: Sequence[Path],
    issues: Sequence[Path],
    stored: bool,
) -> Report:
    from coupdate.reports import catalogue, scope

    entry = catalogue.find(name, options)
    own = {option: value for option, value in options.items() if option not in entry.scope}
    asked = scope.Scope.of(names_people=entry.names_people, **{n: options[n] for n in options.keys() - own.keys()})
    models = [*entry.models, *scope.MODELS] if entry.models else []
    if stored and (logs or issues):
        raise CoupdateError("A stored report builds nothing, so it takes no logs or issues.")
    with nullcontext(codebase) if stored else _built(codebase, models, logs) as source:
        if issues:
            Codebase(warehouse=source.warehouse).build(issues=issues)  # only a full build classifies them
        found = scope.Scoped(source.opened(), asked).explained(partial(entry.make, **own))
        if entry.counts_bugs and (doubt := source.issues.doubt()):
            found = replace(found, notes=[doubt, *found.notes])
    if logs and entry.why_not_from_logs:
        return Report.empty(found.columns, entry.why_not_from_logs)
    return replace(found, rows=found.rows[:top])


@contextmanager
def _built(codebase: Codebase, models: Sequence[str], logs: Sequence[Path]) -> Iterator[Codebase]:
    """A codebase in whose warehouse these dbt models are up to date; with none named, all that is derived and learned.

    With `logs` it holds those logs alone. An existing warehouse is then neither read nor changed,
    and the result is kept only if the codebase names a new one.
    """
    from coupdate.pipeline.request import Request
    from coupdate.warehouse.record import Stage

    request = Request(stage=Stage.PARTIAL if models else Stage.LEARNED, models=models, logs=logs)
    named = codebase.named_folder
    if not logs or (named and not codebase.warehouse.exists()):
        (Codebase(warehouse=codebase.warehouse) if logs else codebase).refresh(request)
        yield codebase
        return
    if named:
        note(f"This report is about the log alone. The warehouse in {named} is left as it is.")
    with TemporaryDirectory(prefix="coupdate-") as folder:
        passing = Codebase(warehouse=folder)
        # Nothing is replaced or kept, so the seconds that the contracts take would guard nothing.
        passing.refresh(replace(request, check_imports=False))
        yield passing
