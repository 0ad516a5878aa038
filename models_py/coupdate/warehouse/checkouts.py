"""Finds the repositories that a warehouse was built from."""

from dataclasses import replace
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.warehouse.record import HeldRepository, Record


def places(folder: Path, held: HeldRepository) -> list[Path]:
    """Where to look for it. `folder` is the warehouse's."""
    return [*dict.fromkeys((folder.resolve() / place).resolve() for place in held.places)]


def find_all(folder: Path, record: Record, instead: Repository | None = None) -> Repositories:
    """Those that have not gone. The one that has the name of `instead` is not looked for."""
    found = (instead if instead and instead.name == held.name else _find(folder, held) for held in record.repositories)
    return Repositories(filter(None, found))


def _find(folder: Path, held: HeldRepository) -> Repository | None:
    for place in places(folder, held):
        if (found := Repository.find(place)) and found.root == place:
            return replace(found, name=held.name)
    return None


def recognise(folder: Path, record: Record, checkout: Repository) -> Repository | None:
    """The checkout under its name in the warehouse. It may have moved, or be another worktree or clone."""
    fitting = [held for held in record.repositories if checkout.root in places(folder, held)]
    if not fitting:
        fitting = [held for held in record.repositories if held.head and checkout.resolve(held.head)]
    if len(fitting) != 1:  # a fork has the other's commits too, and a shallow clone has neither's
        fitting = [held for held in fitting or record.repositories if held.name == checkout.folder_name]
    return replace(checkout, name=fitting[0].name) if fitting else None


def missing(folder: Path, record: Record, found: Repositories) -> list[str]:
    """A sentence for each one that has gone."""
    return [
        f"The repository{held.name and f' {held.name}'} is no longer in {places(folder, held)[-1]}."
        for held in record.repositories
        if not found.named(held.name)
    ]


def remedy(folder: Path, record: Record) -> str:
    if not record.is_joint:
        return "Run `coupdate build REPO`."
    return f"Name all that the warehouse should hold: `coupdate build REPO REPO... --warehouse {folder}`."


def stranger(folder: Path, record: Record, checkout: Repository) -> CoupdateError:
    names = ", ".join(record.heads)
    return CoupdateError(f"{checkout.root} is none of the warehouse's repositories ({names}). {remedy(folder, record)}")
