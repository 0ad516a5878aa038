"""Makes a read-only connection answer about the present: facts from the tree, and habits without the change itself.

Temporary tables stand in front of the warehouse's. dbt's analyses make them, from the models' own SQL.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from coupdate.git import Repositories, Repository
from coupdate.ranking.answering.drift import Drift
from coupdate.ranking.features import without_slow_optimizers
from coupdate.ranking.scripts import script
from coupdate.sources.git.tree_changes import (
    TreeChanges,
)
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_CREATED = re.compile(r"create temp (table|view) (\w+)")


class Present:
    """Each method does nothing if the connection already is as it asks, so a server pays once for a commit."""

    def __init__(self, con: Connection, snapshots: Mapping[str, str | None], as_of: int, cache: Path) -> None:
        """`snapshots` are the commits that the warehouse holds, by name, and `cache` the folder for parsed blobs."""
        self.con, self.snapshots, self.cache = con, snapshots, cache
        con.execute(f"set variable as_of = {as_of:d}")
        self._drifts: dict[str, Drift] = {}
        # None while the tables are half made.
        self._shown: TreeChanges | None = {}
        self._hidden: list[int] | None = []
        self._has_logs: bool | None = None

    def drift(self, repository: Repository) -> Drift:
        """Two worktrees may share a warehouse, and then they share this."""
        drift = self._drifts.setdefault(repository.name, Drift(self.con, repository, self.snapshots[repository.name]))
        drift.repository = repository
        return drift

    def show(self, repositories: Repositories, changes: TreeChanges) -> None:
        """Take facts from these files, and for all others from the warehouse."""
        if changes == self._shown:
            return
        scripts = ("tree_files", "tree_includes", "tree_index")
        if self._shown != {}:
            self._undo(scripts)
        self._shown = None
        if changes:
            from coupdate.ranking.answering.tree_rows import land_tree_changes

            land_tree_changes(self.con, repositories, changes, self.cache)
            with without_slow_optimizers(self.con):
                if database.scalar(self.con, script("tree_files")):
                    self.con.execute(script("tree_includes"))
                self.con.execute(script("tree_index"))
        self._shown = changes

    def hide_change(self, starts: Mapping[Repository, str], paths: Sequence[str] = ()) -> None:
        """Leave out the updates that may be the change to these paths since `starts`. Without any, none is."""
        hidden = self.change_updates(starts, paths) if starts else []
        if hidden == self._hidden:
            return
        if self._hidden != []:
            self._undo(["habits_without"])
        self._hidden = None
        if hidden:
            database.create_temporary(self.con, "hidden_updates", {"update_seq": "int"}, [hidden])
            with without_slow_optimizers(self.con):
                self.con.execute(script("habits_without"))
        self._hidden = hidden

    def change_updates(self, starts: Mapping[Repository, str], paths: Sequence[str]) -> list[int]:
        commits = [commit for one, start in starts.items() for commit in self.drift(one).not_before(start)]
        since = min(self.drift(one).day_of(start) for one, start in starts.items()) if self._holds_logs() else None
        given = {"paths": database.as_json(paths), "commits": database.as_json(commits), "since": since}
        return database.column(self.con, script("change_updates"), given) if commits or since else []

    @property
    def hidden(self) -> tuple[int, ...]:
        """The updates that `hide_change` has left out."""
        return tuple(self._hidden or ())

    def _holds_logs(self) -> bool:
        if self._has_logs is None:
            self._has_logs = bool(database.scalar(self.con, "select count(*) from raw.imports where kind = 'log'"))
        return self._has_logs

    def _undo(self, scripts: Sequence[str]) -> None:
        made = [found for name in scripts for found in _CREATED.findall(script(name))]
        self.con.execute("".join(f"drop {kind} if exists temp.main.{name};" for kind, name in reversed(made)))
