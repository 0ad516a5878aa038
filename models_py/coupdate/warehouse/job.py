"""What each step of a build gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coupdate.settings import Settings
from coupdate.sources.git import Repository
from coupdate.warehouse.database import Connection


@dataclass(frozen=True)
class Job:
    con: Connection
    settings: Settings
    repository: Repository | None = None
    logs: Sequence[Path] = ()
    issues: Sequence[Path] = ()
    parse_db: Sequence[Path] = ()
    views: Sequence[Path] = ()
    check_imports: bool = True
