"""Which checkouts a question is about, and how its broken lines are looked for in one of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from coupdate.git import Repository
from coupdate.ranking.answering.change import Change
from coupdate.ranking.answering.results import Answer, Lacking
from coupdate.ranking.answering.workspace import Workspace
from coupdate.ranking.broken.answering import Rank, with_cut_lines
from coupdate.ranking.broken.pictures import Picture, Pictures
from coupdate.settings.check import CheckSettings
from coupdate.settings.joint import seen_from
from coupdate.settings.names import own_path, stored_path
from coupdate.sources.roles import Roles
from coupdate.warehouse import checkouts
from coupdate.warehouse.record import Record
from coupdate.warehouse.store import Warehouse


def find_workspace(
    store: Warehouse, record: Record, around: Repository | None, start: Path, *, is_named: bool
) -> Workspace:
    """`around` takes the place of the repository that it is a worktree or clone of. If it `is_named`, it must."""
    here = None
    if around and record.from_git:
        is_taken = is_named and not record.is_joint
        here = replace(around) if is_taken else checkouts.recognise(store.folder, record, around)
        if is_named and not here:
            raise checkouts.stranger(store.folder, record, around)
    found = checkouts.find_all(store.folder, record, here)
    if not record.is_joint:
        root = found[0].root if found else store.home(record)
        return Workspace(found, found.named(""), {"": root}, root)
    roots = {f"{held.name}/": checkouts.places(store.folder, held)[-1] for held in record.repositories} | found.roots
    return Workspace(found, here, roots, here.root if here else start.resolve())


def with_broken_lines(
    change: Change | None,
    prefix: str,
    settings: CheckSettings,
    rank: Rank,
    *,
    top: int,
    is_check: bool,
    roles: Roles | None = None,
    repositories: Sequence[Repository] = (),
    pictures: Pictures = dict,
) -> Answer:
    """The search knows one repository, by its own paths. `prefix` leads from the warehouse's paths to those."""
    if not prefix:
        return with_cut_lines(change, settings, rank, top=top, is_check=is_check, roles=roles, pictures=pictures)

    def own(lacking: Lacking) -> Answer:
        return rank(lambda: {stored_path(prefix, path) for path in lacking()}).with_paths(partial(own_path, prefix))

    def own_pictures() -> dict[str, Picture]:
        return {path.removeprefix(prefix): one for path, one in pictures().items() if path.startswith(prefix)}

    others = [one for one in repositories if one.prefix != prefix]
    found = with_cut_lines(
        change,
        seen_from(prefix, settings),
        own,
        top=top,
        is_check=is_check,
        roles=roles,
        others=others,
        pictures=own_pictures,
    )
    return found.with_paths(partial(stored_path, prefix))
