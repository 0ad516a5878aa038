"""The repositories of one warehouse. Most often there is one, which has no name, so its paths stay as they are."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from coupdate.git.repository import MAX_BLOB_BYTES, Repository


class Repositories(tuple[Repository, ...]):
    __slots__ = ()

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
