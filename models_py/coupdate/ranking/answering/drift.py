"""How far one repository has moved from what the warehouse holds of it. All paths are the warehouse's."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime

from coupdate.git import Repository
from coupdate.git.process import GitError
from coupdate.sources.diffs import Edit
from coupdate.sources.git.diff_start import diff_start
from coupdate.sources.git.tree_changes import (
    TreeChanges,
    committed_changes,
    snapshot_blobs,
    with_earlier_files,
    with_working_files,
)
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_MAX_WORKING_BYTES = 2_000_000


class Drift:
    """It remembers git's latest answers, so a server pays once for a commit."""

    def __init__(self, con: Connection, repository: Repository, snapshot: str | None) -> None:
        """`snapshot` is the commit that the warehouse holds."""
        self.con, self.repository, self.snapshot = con, repository, snapshot
        self._committed: tuple[str | None, TreeChanges] = snapshot, {}
        self._foreign: tuple[str | None, list[str]] = snapshot, []

    def start_of(self, edits: Sequence[Edit], head: str) -> str:
        """The commit that a diff starts from: `head`, or an earlier one if the diff has been committed."""
        paths = [path for edit in edits for path in (edit.old_path, edit.path)]
        changes = self._changes_at(head)
        blobs = {path: blob_id for path, blob_id in snapshot_blobs(self.con, paths).items() if path not in changes}
        blobs |= {path: found.blob_id for path in paths if (found := changes.get(path))}
        return diff_start(self.repository, head, edits, blobs)

    def _changes_at(self, commit: str) -> TreeChanges:
        if self._committed[0] != commit:
            self._committed = commit, committed_changes(self.con, self.repository, self.snapshot, commit)
        return self._committed[1]

    def changes(
        self, commit: str, dirty: dict[str, str | None], start: str | None = None, edited: Collection[str] = ()
    ) -> TreeChanges:
        """Take files from the commit's tree, for `dirty` paths from the working tree, and for `edited` from `start`."""
        changes = self._changes_at(commit)
        if dirty:
            changes = with_working_files(self.repository, changes, dirty, len(commit), _MAX_WORKING_BYTES)
            held = snapshot_blobs(self.con, list(dirty))  # git also names a file that was only touched
            changes = {
                path: found
                for path, found in changes.items()
                if not (found and found.former_path == path and found.blob_id == held.get(path))
            }
        if start and start != commit:
            earlier = committed_changes(self.con, self.repository, self.snapshot, start)
            changes = with_earlier_files(changes, earlier, edited)
        return changes

    def edited(self, commit: str, dirty: dict[str, str | None]) -> set[str]:
        """Those of the `dirty` paths whose files differ from the commit's, and were not only touched."""
        before, now = self._changes_at(commit), self.changes(commit, dirty)
        blobs = ({path: found and found.blob_id for path, found in changes.items()} for changes in (before, now))
        return {path for path, _ in set(next(blobs).items()).symmetric_difference(next(blobs).items())}

    def not_before(self, start: str) -> list[str]:
        """Held commits that are no ancestors of `start`: the branch, an earlier form of it, or a later main."""
        if self._foreign[0] != start and self.snapshot:
            try:
                commits = self.repository.git("rev-list", self.snapshot, f"^{start}", "--").split()
            except GitError:  # git has pruned the snapshot
                query = "select update_id from py_update_commits where source = ?"
                held = database.column(self.con, query, [self.repository.source])
                commits = sorted(set(held).difference(self.repository.git("rev-list", start, "--").split()))
            self._foreign = start, commits
        return self._foreign[1]

    def day_of(self, commit: str) -> date:
        """The earliest day that a log, in whichever time zone, can give to something after the commit."""
        seconds = self.repository.git("rev-list", "--timestamp", "-1", commit, "--").split()[0]
        return datetime.fromtimestamp(max(int(seconds) - 12 * 3600, 0), UTC).date()
