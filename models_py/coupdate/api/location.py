"""Finds a codebase's checkouts and warehouse, and keeps the warehouse open between questions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeAlias

from coupdate.errors import CoupdateError
from coupdate.progress import note

if TYPE_CHECKING:
    from coupdate.api.session import Session
    from coupdate.api.types import Warehouse
    from coupdate.git import Repository
    from coupdate.ranking.answering.workspace import Workspace
    from coupdate.warehouse.record import Record

Where: TypeAlias = "Warehouse | Path | str | None"
Files = Sequence[Path | str]


def _open_repository(folder: Path | str) -> Repository:
    from coupdate import git

    return git.Repository.open(Path(folder).expanduser().absolute())


class Location:
    """The part of `Codebase` that says where things are. Its arguments are described there."""

    def __init__(self, repo: Path | str | Files | None = None, *, warehouse: Where = None) -> None:
        self.listed = [] if repo is None or isinstance(repo, Path | str) else [*map(_open_repository, repo)]
        self._named_repository = _open_repository(repo) if isinstance(repo, Path | str) else None
        if len({one.root for one in self.listed}) == 1:
            self._named_repository = self.listed[0]
        if self.listed and not warehouse:
            if not self._named_repository:
                raise CoupdateError("Several repositories share one warehouse. Name its folder with --warehouse.")
            self.listed = []  # its default warehouse may be shared, and naming it alone must not drop the others
        self._start = Path.cwd()
        self._is_upgraded = False
        self.stays_open = False
        self.session: Session | None = None
        # The warehouse's folder as the caller gave it, or None for the default.
        self.named_folder: Path | None = None
        if isinstance(warehouse, Path | str):
            self.named_folder = Path(warehouse)
        elif warehouse:
            self.named_folder, self.warehouse = warehouse.folder, warehouse

    @cached_property
    def warehouse(self) -> Warehouse:
        """The warehouse as it is, which may be absent or an earlier release's. To read models, take `opened()`."""
        from coupdate.pipeline.background import take_failure
        from coupdate.warehouse.store import Warehouse

        folder = self.named_folder and self._start / self.named_folder
        store = Warehouse(folder) if folder else Warehouse.locate(start=self._start, around=self._around)
        if not self.stays_open and (failure := take_failure(store)):  # otherwise the next answer's notes tell
            note(failure)
        return store

    def settings_folder(self) -> Path:
        """Where coupdate.toml is, for work that needs no warehouse. It opens one only if it was named."""
        if self.named_folder and self.warehouse.exists():
            return self.warehouse.home()
        if self._named_repository:
            return self._named_repository.root
        return next((above for above in (self._start, *self._start.parents) if (above / ".git").exists()), self._start)

    @cached_property
    def _around(self) -> Repository | None:
        from coupdate.git import Repository

        return self._named_repository or Repository.find(self._start)

    def checkout(self) -> Repository:
        """The repository whose change is read: the named one, the one around the current folder, or the warehouse's."""
        if found := self._around or self.warehouse.repositories().named(""):
            return replace(found)  # a copy remembers nothing, such as whether the clone was shallow
        raise CoupdateError("The change is read from git. Run this in a repository, or use `suggest --diff`.")

    def workspace(self, record: Record, checkout: Repository | None = None) -> Workspace:
        """The checkouts whose files a question names: the warehouse's, unless they have gone.

        In another worktree or clone of one of them, it is that one.
        """
        from coupdate.api.checkouts import find_workspace

        is_named = bool(checkout or self._named_repository)
        return find_workspace(self.warehouse, record, checkout or self._around, self._start, is_named=is_named)

    def joint_workspace(self) -> Workspace | None:
        """None unless the warehouse holds several repositories. It opens one only if it was named or is shared."""
        from coupdate.warehouse.links import linked_folders

        may_be_joint = self.named_folder or (self._around and linked_folders(self._around))
        record = self.warehouse.record() if may_be_joint else None
        return self.workspace(record) if record and record.is_joint else None

    def root(self) -> Path:
        """The folder from which a question's paths start."""
        return joint.root if (joint := self.joint_workspace()) else self.settings_folder()

    def __enter__(self) -> Self:
        """Inside a `with` block the warehouse stays open between questions, which makes them much quicker."""
        self.stays_open = True
        return self

    def __exit__(self, *_: object) -> None:
        self.stays_open = False
        self.close()

    def close(self) -> None:
        """Let go of the warehouse's file, which plain dbt cannot write meanwhile. The next question opens it again."""
        if self.session:
            self.session.close()
        self.session = None
