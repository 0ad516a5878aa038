"""What a warehouse is built from."""

import os
from dataclasses import dataclass
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.pipeline.request import Request
from coupdate.settings import Settings
from coupdate.settings.joint import load_joint_settings
from coupdate.sources.git.history import reading_conditions
from coupdate.warehouse import checkouts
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

    def settings(self) -> Settings:
        return load_joint_settings(self.home, self.repositories.roots)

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
    store: Warehouse, record: Record | None, request: Request, repository: Repository | None, *, is_named: bool
) -> Origin:
    """The repositories asked for; or else those that the warehouse came from; or else the one that we stand in.

    A `repository` takes the place of a warehouse's only one. Of several, it says where one of them has moved to.
    """
    home, found = Path.cwd().resolve(), Repositories()
    if request.repositories:
        found = Repositories.with_names(request.repositories)
    elif repository and not (record and record.is_joint):
        found = Repositories([repository])
    elif record and record.from_git:
        found = _held(store, record, repository)
    elif record and (is_named or store.home(record) != getattr(Repository.find(home), "root", None)):
        home = store.home(record)
    elif not request.has_exports:
        found = Repositories([Repository.open(home)])
    elif not (request.logs and is_named):  # a log given a warehouse of its own stands alone
        found = Repositories(filter(None, [Repository.find(home)]))
    if found:
        home = store.folder.resolve() if len(found) > 1 else found[0].root
    return Origin(home, found, {one.name: _head(one, request.revision_of(one.name)) for one in found})


def _held(store: Warehouse, record: Record, named: Repository | None) -> Repositories:
    """A build never drops a repository because it cannot find it."""
    found = store.repositories(record)
    if record.is_joint and (named or len(found) < len(record.repositories)):
        around = named or Repository.find(Path.cwd())
        here = around and checkouts.recognise(store.folder, record, around)
        if named and not here:
            raise checkouts.stranger(store.folder, record, named)
        if here and not found.named(here.name):
            found = checkouts.find_all(store.folder, record, here)
    if gone := checkouts.missing(store.folder, record, found):
        raise CoupdateError(" ".join([*gone, checkouts.remedy(store.folder, record)]))
    return found


def _head(repository: Repository, revision: str) -> str | None:
    head = repository.resolve(revision)
    if head is None and revision != "HEAD":
        raise CoupdateError(f"git knows no commit named '{revision}'{repository.name and f' in {repository.name}'}.")
    return head
