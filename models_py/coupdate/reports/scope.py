"""What all reports share: the period that one covers, and how it groups files and people.

The scope is a set of DuckDB variables, which the views behind a report read, so choosing one builds nothing.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from coupdate.errors import CoupdateError
from coupdate.reports import repositories
from coupdate.reports.period import Day, days_of
from coupdate.reports.report import Report
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.store import Warehouse

PERIOD = ("since", "until")
OPTIONS = (*PERIOD, "by", "groups", "team_map")
PAIR_OPTIONS = (*OPTIONS, "across_repositories")
MODELS = ("file_components", "team_members", "py_updates")
# The macro `in_period`, for a report's own query of `py_updates`.
IN_PERIOD = """
    coalesce(updated_at::date >= getvariable('since')::date, true)
    and coalesce(updated_at::date <= getvariable('until')::date, true)
"""
_GROUPINGS = ("component", "folder", "repository", "team")
_EXAMPLES = {"component": 'core = ["src/core/", "*.proto"]', "team": 'web = ["A Name", "@example.org"]'}


@dataclass(frozen=True)
class Scope:
    since: date | None = None
    until: date | None = None
    files_by: str = "file"
    people_by: str = "author"
    groups: Callable[[str], str | None] | None = None  # a path's group, or None to leave the file out
    team_map: Mapping[str, str] | None = None  # by author; others keep their names
    across_repositories: bool = False  # keep only the pairs that span two

    @classmethod
    def of(
        cls,
        *,
        names_people: bool,
        since: Day | None = None,
        until: Day | None = None,
        by: str | Sequence[str] | None = None,
        groups: Callable[[str], str | None] | None = None,
        team_map: Mapping[str, str] | None = None,
        across_repositories: bool = False,
    ) -> "Scope":
        """By team, a report that `names_people` counts teams in their place, and any other groups each team's files."""
        first = None if since is None else days_of(since, "--since")[0]
        last = None if until is None else days_of(until, "--until")[1]
        if first and last and first > last:
            raise CoupdateError(f"--since ({first}) is later than --until ({last}).")
        asked = {by} if isinstance(by, str) else set(by or ())
        if unknown := asked.difference(_GROUPINGS):
            raise CoupdateError(f"A report groups by {', '.join(_GROUPINGS)}, and not by {min(unknown)}.")
        people = asked & {"team"} if names_people else set()
        files = asked - people
        files |= {"given"} if groups else set()
        people |= set() if team_map is None else {"given"}
        if len(files) > 1 or len(people) > 1:
            raise CoupdateError(f"This report can group its {'files' if len(files) > 1 else 'people'} in one way only.")
        if across_repositories and files - {"folder", "repository"}:
            raise CoupdateError("--across-repositories compares files, folders or repositories, and no other groups.")
        grouped = min(files, default="file"), min(people, default="author")
        return cls(first, last, *grouped, groups, team_map, across_repositories)

    @property
    def has_period(self) -> bool:
        return bool(self.since or self.until)

    @property
    def entity(self) -> str:
        """What a row is about, as a column's name."""
        return "group" if self.groups else self.files_by

    @property
    def entities(self) -> str:
        return "repositories" if self.entity == "repository" else f"{self.entity}s"


class Scoped(Warehouse):
    """A warehouse whose reports have a scope."""

    def __init__(self, warehouse: Warehouse, scope: Scope | None = None, *, is_stored: bool = False) -> None:
        vars(self).update(vars(warehouse))
        self.scope = scope or Scope()
        self.is_stored = is_stored  # then a report adds nothing to it
        self.variables: dict[str, object] = {}
        self._open: Connection | None = None

    def having(self, **variables: object) -> "Scoped":
        """The same with more of the variables that views read. None leaves one at its default."""
        other = copy(self)
        other.variables = self.variables | variables
        return other

    def within(self, **changes: Any) -> "Scoped":
        """The same with other fields of its scope."""
        other = copy(self)
        other.scope = replace(self.scope, **changes)
        return other

    @contextmanager
    def kept_open(self) -> Iterator["Scoped"]:
        """Opening the file takes longer than most queries. A report that may write to it must open it anew."""
        other = copy(self)
        with super().read() if self.is_stored else nullcontext() as other._open:
            yield other

    @contextmanager
    def read(self, *, small: bool = False) -> Iterator[Connection]:
        scope = self.scope
        variables = self.variables | {"since": scope.since, "until": scope.until}
        variables |= {"files_by": scope.files_by, "people_by": scope.people_by}
        with database.beside(self._open) if self._open else super().read(small=small) as con:
            if scope.groups:
                paths = database.column(con, "select distinct path from file_components")
                variables["given_groups"] = database.as_json([(path, scope.groups(path)) for path in paths])
            if scope.team_map:
                variables["given_teams"] = database.as_json([*scope.team_map.items()])
            con.execute("".join(f"set variable {n} = {database.literal(str(v))};" for n, v in variables.items() if v))
            yield con

    def explained(self, make: Callable[["Scoped"], Report]) -> Report:
        """The report, with notes on what the scope left out."""
        notes = [*self._on_groups("component"), *self._on_groups("team"), *self._on_settings()]
        if self.scope.across_repositories or self.scope.files_by == "repository":
            repositories.require_several(self)
        found = repositories.only_across(make(self)) if self.scope.across_repositories else make(self)
        if not found.rows and (why := self._why_no_updates()):
            found = Report.empty(found.columns, why)
        return replace(found, notes=[*notes, *found.notes])

    def _on_groups(self, kind: str) -> Iterator[str]:
        if kind not in (self.scope.files_by, self.scope.people_by):
            return
        named = getattr(self.settings(), f"{kind}s")
        if not named:
            raise CoupdateError(
                f"coupdate.toml in {self.home()} names no {kind}s. Add some, such as:\n\n[{kind}s]\n{_EXAMPLES[kind]}"
            )
        held = "team_members" if kind == "team" else "file_components where not is_deleted"
        found = {row[kind] for row in self.rows(f"select distinct {kind} from {held}")}
        if empty := [name for name in named if name not in found]:
            yield f"No {'author' if kind == 'team' else 'file'} belongs to these {kind}s: {', '.join(empty)}."

    def _on_settings(self) -> Iterator[str]:
        if not self.scope.has_period:
            return
        history, since, until = self.settings().history, self.scope.since, self.scope.until
        if history.since and since and since < history.since:
            yield f"Updates before {history.since} are left out, because of history.since in coupdate.toml."
        if history.until and until and until > history.until:
            yield f"Updates after {history.until} are left out, because of history.until in coupdate.toml."

    def _why_no_updates(self) -> str | None:
        if not self.scope.has_period:
            return None
        [days] = self.rows(
            "select min(updated_at)::date as first, max(updated_at)::date as last, "
            f"count_if({IN_PERIOD}) as inside from py_updates"
        )
        if days["inside"] or not days["first"]:
            return None
        return f"No update lies in that period. The history runs from {days['first']} to {days['last']}."
