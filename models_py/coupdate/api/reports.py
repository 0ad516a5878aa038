"""How a codebase makes a report: which warehouse it reads, and how far that is built first."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from coupdate.api.codebase import Codebase
from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.reports.maat import MAX_PERIOD as MAX_PERIOD
from coupdate.reports.maat import Thresholds as Thresholds
from coupdate.reports.report import Report
from coupdate.sources.logs.options import MAAT_FORMATS as MAAT_FORMATS
from coupdate.sources.logs.options import LogOptions

if TYPE_CHECKING:
    from coupdate.sources.groupings import Groups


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

    options = dict(options)
    reading = LogOptions(options.pop("input_encoding", None), options.pop("version_control", None), may_be_empty=True)
    if (reading.encoding or reading.format) and not logs:
        raise CoupdateError("--version-control and --input-encoding describe a log. Give one with --log.")
    entry = catalogue.find(name, options)
    groups = _read_groupings(codebase, options)
    own = {option: value for option, value in options.items() if option not in entry.scope}
    asked = scope.Scope.of(names_people=entry.names_people, **{n: options[n] for n in options.keys() - own.keys()})
    models = [*entry.models, *scope.MODELS] if entry.models else []
    if stored and (logs or issues):
        raise CoupdateError("A stored report builds nothing, so it takes no logs or issues.")
    with nullcontext(codebase) if stored else _built(codebase, models, logs, reading) as source:
        if entry.needs_lines and not stored:
            source.count_lines()
        if issues:
            Codebase(warehouse=source.warehouse).build(issues=issues)  # only a full build classifies them
        with scope.Scoped(source.opened(), asked, is_stored=stored).kept_open() as scoped:
            found = scoped.explained(partial(entry.make, **own))
        if entry.names_people and asked.team_map:
            authors = {row["author"] for row in source.rows("select distinct author from commits")}
            if absent := [name for name in asked.team_map if name not in authors]:
                found = replace(found, notes=[f"No commit has these authors: {', '.join(absent)}.", *found.notes])
        if entry.counts_bugs and (doubt := source.issues.doubt()):
            found = replace(found, notes=[doubt, *found.notes])
    if groups and (unused := groups.unused()):
        found = replace(found, notes=[f"No file belongs to these groups: {', '.join(unused)}.", *found.notes])
    if logs and entry.why_not_from_logs:
        return Report.empty(found.columns, entry.why_not_from_logs)
    return replace(found, rows=found.rows[:top])


def _read_groupings(codebase: Codebase, options: dict[str, Any]) -> "Groups | None":
    """Put what the files of groups and of teams say in place of their names."""
    if not (options.get("groups") or options.get("team_map")):
        return None
    from coupdate.settings import load_settings
    from coupdate.sources.groupings import read_groups, read_teams

    settings = load_settings(codebase.settings_folder()).imports
    if isinstance(options.get("team_map"), Path | str):
        options["team_map"] = read_teams(Path(options["team_map"]), settings)
    if not isinstance(options.get("groups"), Path | str):
        return None
    options["groups"] = groups = read_groups(Path(options["groups"]), settings)
    return groups


@contextmanager
def _built(codebase: Codebase, models: Sequence[str], logs: Sequence[Path], reading: LogOptions) -> Iterator[Codebase]:
    """A codebase in whose warehouse these dbt models are up to date; with none named, all that is derived and learned.

    With `logs` it holds those logs alone. An existing warehouse is then neither read nor changed,
    and the result is kept only if the codebase names a new one.
    """
    from coupdate.pipeline.request import Request
    from coupdate.warehouse.record import Stage

    request = Request(stage=Stage.PARTIAL if models else Stage.LEARNED, models=models, logs=logs, log_options=reading)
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
