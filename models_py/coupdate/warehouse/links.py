"""Lets each checkout of a warehouse of several repositories find it.

The link is a file in git's own folder, which no clone, pull or archive of the repository brings along.
"""

import os
from contextlib import suppress
from pathlib import Path

from coupdate.git import Repository

_FILE_NAME = "coupdate-warehouse"


def linked_folders(repository: Repository) -> list[Path]:
    """Where its warehouse may be: the two may have moved together, or the checkout alone."""
    try:
        ways = (repository.common_folder / _FILE_NAME).read_bytes().split(b"\0")
    except OSError:
        return []
    return [(repository.common_folder / os.fsdecode(way)).resolve() for way in ways if way]


def link(repository: Repository, folder: Path) -> bool:
    """False if the link was there already, or git's folder cannot be written."""
    target, file = folder.resolve(), repository.common_folder / _FILE_NAME
    ways = b"\0".join([os.fsencode(os.path.relpath(target, file.parent)), os.fsencode(target)])
    with suppress(OSError):
        if not file.exists() or file.read_bytes() != ways:
            file.write_bytes(ways)
            return True
    return False


def unlink(repository: Repository, folder: Path) -> None:
    """A link to another warehouse stays."""
    if folder.resolve() in linked_folders(repository):
        with suppress(OSError):
            (repository.common_folder / _FILE_NAME).unlink()
