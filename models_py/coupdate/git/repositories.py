"""The repositories of one warehouse. Most often there is one, which has no name, so its paths stay as they are."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Self

from coupdate.git.repository import MAX_BLOB_BYTES, Repository


class Repositories(tuple[Repository, ...]):
    __slots__ = ()

    @classmethod
    def with_names(cls, given: Iterable[Repository]) -> Self:
        """Several go by their folders' names. Namesakes also get the folders above them, as in `old-api`."""
        unique = list({repository.root: repository for repository in given}.values())
        if len(unique) == 1:
            return cls(unique)
        names = {one: one.folder_name or "root" for one in unique}
        above = {one: [*one.root.parent.parts[1:]] for one in unique}
        while taken := {name for name, count in Counter(map(str.lower, names.values())).items() if count > 1}:
            for number, one in enumerate(sorted(unique, key=lambda one: one.root), 1):
                if names[one].lower() in taken:
                    folder = above[one].pop() if above[one] else str(number)
                    names[one] = f"{os.fsencode(folder).decode(errors='backslashreplace')}-{names[one]}"
        return cls(replace(one, name=names[one]) for one in sorted(unique, key=names.__getitem__))

    @property
    def roots(self) -> dict[str, Path]:
        """By the prefix of their paths."""
        return {repository.prefix: repository.root for repository in self}

    def named(self, name: str) -> Repository | None:
        return next((repository for repository in self if repository.name == name), None)

    def holding(self, path: str) -> Repository | None:
        """The one that a path of the warehouse leads into."""
        return next((repository for repository in self if path.startswith(repository.prefix)), None)

    def sizes(self, blob_ids: Iterable[str]) -> dict[str, int]:
        """The size of each blob that any of them has."""
        wanted = list(blob_ids)
        return {blob_id: size for repository in self for blob_id, size in repository.sizes(wanted).items()}

    def blobs(self, blob_ids: Iterable[str], max_bytes: int = MAX_BLOB_BYTES) -> Iterator[tuple[str, bytes | None]]:
        """As `Repository.blobs`, from whichever has each. It is quickest if one repository's ids stand together."""
        wanted = list(blob_ids)
        *others, last = self
        holders = {blob_id: repository for repository in others for blob_id in repository.sizes(wanted)}
        for repository, run in groupby(wanted, lambda blob_id: holders.get(blob_id, last)):
            yield from repository.blobs(run, max_bytes)
