"""What a warehouse is built from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.pipeline.request import Request
from coupdate.sources.git.history import reading_conditions
from coupdate.warehouse.record import HeldRepository, Record
from coupdate.warehouse.store import Warehouse


@dataclass(frozen=True)
class Origin:
    home: Path  # holds coupdate.toml
    repositories: Repositories
    heads: dict[str, str | None]  # by name

    def fingerprint(self) -> list[tuple[str, str]]:
        """All but the heads that decides what git would tell us."""
        return [(repository.name, reading_conditions(repository)) for repository in self.repositories]

    def way_home(self, warehouse_folder: Path) -> str:
        return _way(warehouse_folder, self.home)

    def remembered(self, warehouse_folder: Path) -> tuple[HeldRepository, ...]:
        """Several repositories may move together with their warehouse, or it may move alone, so both ways are kept."""

        def places(repository: Repository) -> tuple[str, ...]:
            beside = [os.path.relpath(repository.root, warehouse_folder.resolve())] if repository.name else []
            return *beside, _way(warehouse_folder, repository.root)

        return tuple(HeldRepository(one.name, places(one), self.heads[one.name]) for one in self.repositories)


def _way(warehouse_folder: Path, to: Path) -> str:
    """A warehouse inside its repository remembers the way out, so the two can move together."""
    folder = warehouse_folder.resolve()
    return os.path.relpath(to, folder) if folder.is_relative_to(to) else str(to)


def find_origin(
    store: Warehouse, record: Record | None, request: Request, named: Sequence[Repository], *, is_named: bool
) -> Origin:
    """The named repositories; or else those that the warehouse came from; or else the one that we stand in."""
    home = Path.cwd().resolve()
    if not named:
        if record and record.from_git:
            named = store.repositories(record)
            if not named:
                raise CoupdateError(f"The repository is no longer in {store.home()}. Run `coupdate build REPO`.")
        elif record and (is_named or store.home(record) != getattr(Repository.find(home), "root", None)):
            home = store.home(record)
        elif not request.has_exports:
            named = [Repository.open(home)]
        elif not (request.logs and is_named):  # a log given a warehouse of its own stands alone
            named = [*filter(None, [Repository.find(home)])]
    if named:
        home = store.folder.resolve() if named[0].name else named[0].root
    return Origin(home, Repositories(named), {one.name: _head(one, request.revision_of(one.name)) for one in named})


def _head(repository: Repository, revision: str) -> str | None:
    head = repository.resolve(revision)
    if head is None and revision != "HEAD":
        raise CoupdateError(f"git knows no commit named '{revision}'{repository.name and f' in {repository.name}'}.")
    return head
