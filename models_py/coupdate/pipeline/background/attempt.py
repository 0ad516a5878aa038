"""What questions and the background build tell each other, through a file beside the warehouse."""

import time
from contextlib import AbstractContextManager
from pathlib import Path

import msgspec

from coupdate.warehouse.locks import try_lock

SECONDS_TO_START = 60
SECONDS_TO_RETRY = 3600


class Attempt(msgspec.Struct):
    """A background build that is under way or came to nothing. One that succeeds leaves no trace."""

    revisions: dict[str, str]  # by the repository's name
    warehouse_version: tuple[int, ...]
    settings: str  # a digest
    started_at: float = msgspec.field(default_factory=time.time)
    has_begun: bool = False  # the process took the lock, so once that is free the process has ended
    failure: str | None = None
    is_settled: bool = False  # it has ended, and nothing is left to report

    @property
    def is_starting(self) -> bool:
        return not (self.has_begun or self.failure) and abs(time.time() - self.started_at) < SECONDS_TO_START

    def holds_off(self, following: "Attempt") -> bool:
        """Whether this one is still running or unreported, or the following one would probably fail as it did."""
        is_alike = (self.warehouse_version, self.settings) == (following.warehouse_version, following.settings)
        return not self.is_settled or (is_alike and abs(following.started_at - self.started_at) < SECONDS_TO_RETRY)


class AttemptFile:
    def __init__(self, warehouse_folder: Path) -> None:
        self.path = warehouse_folder / "warehouse.background.json"

    def held(self, seconds: float = 0) -> AbstractContextManager[bool]:
        """The right to change the file, if it can be had in time. The build holds it for as long as it runs."""
        return try_lock(self.path.with_suffix(".lock"), seconds)

    def read(self) -> Attempt | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=Attempt)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def write(self, attempt: Attempt) -> None:
        self.path.write_bytes(msgspec.json.encode(attempt))

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
