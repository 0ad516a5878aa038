"""Decides whether a warehouse lags enough to be worth a build."""

import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from coupdate.git import Repository
from coupdate.git.process import GitError
from coupdate.settings import FILE_NAME, Settings
from coupdate.warehouse.record import Record, Stage

MOST_COMMITS = 30
MOST_FILES = 200  # each file that differs from the warehouse's snapshot costs every answer some time
SECONDS_TO_FOLLOW = 3600


class Distance(NamedTuple):
    """What would change if the warehouse moved to another commit."""

    lost: int  # commits
    gained: int
    files: int
    changes_settings: bool

    @property
    def is_forward(self) -> bool:
        """Never true both ways, so two branches cannot pull the warehouse to and fro."""
        return self.lost < self.gained and self.lost <= MOST_COMMITS

    @property
    def is_far(self) -> bool:
        return self.gained > MOST_COMMITS or (self.gained > 0 and self.files > MOST_FILES)


def is_due(folder: Path, record: Record, wanted: Mapping[Repository, str], settings: Settings) -> bool:
    """`folder` is the warehouse's, and `wanted` has the commit that a build would read of each repository."""
    if record.stage < Stage.LEARNED or not record.inputs:  # an upgrade leaves `inputs` empty
        return True
    distances = []
    for repository, revision in wanted.items():
        if not (held := record.heads[repository.name]):
            return True
        try:
            distances += [_measure(repository, held, revision)] if revision != held else []
        except GitError:  # history was rewritten, and the warehouse's commit has been pruned
            return True
    # An older commit or another branch may come with other settings, which are no reason to learn again.
    is_elsewhere = any(distance.changes_settings and not distance.is_forward for distance in distances)
    if record.settings != settings.shaping_digest() and not is_elsewhere:
        return True
    if any(distance.is_far and distance.is_forward for distance in distances):
        return True
    return _has_stayed(folder / "warehouse.background.away", is_away=any(distance.is_far for distance in distances))


def describe(repository: Repository, record: Record) -> str | None:
    """A sentence on how the warehouse's history differs from that of the repository's HEAD, if it does."""
    held, head = record.heads[repository.name], repository.resolve("HEAD")
    if not head or head == held:
        return None
    behind = f"behind {repository.name}".strip()
    count = repository.commits_between(held, head) if held else None
    if count is None:
        return f"The warehouse is {behind}: it holds another branch, or an earlier state of this history."
    return f"The warehouse is {count:,} commit{'s' * (count != 1)} {behind}."


def _has_stayed(marker: Path, *, is_away: bool) -> bool:
    """Whether every question has for long been on another line of history, such as a release branch."""
    if not is_away:
        marker.unlink(missing_ok=True)
    elif not marker.exists():
        marker.touch(exist_ok=False)
    return is_away and time.time() - marker.stat().st_mtime > SECONDS_TO_FOLLOW


@lru_cache(16)  # a server asks about the same two commits again and again
def _measure(repository: Repository, held: str, wanted: str) -> Distance:
    lost, gained = repository.git("rev-list", "--left-right", "--count", f"{held}...{wanted}", "--").split()
    paths = repository.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", held, wanted, "--").split("\0")[:-1]
    return Distance(int(lost), int(gained), len(paths), FILE_NAME in paths)
