"""What each source gets from a build."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from coupdate.git import Repositories
from coupdate.settings import Settings
from coupdate.sources.logs.options import LogOptions
from coupdate.warehouse.database import Connection


@dataclass(frozen=True)
class Job:
    con: Connection
    settings: Settings
    repositories: Repositories = field(default_factory=Repositories)
    logs: Sequence[Path] = ()
    issues: Sequence[Path] = ()
    parse_db: Sequence[Path] = ()
    views: Sequence[Path] = ()
    check_imports: bool = True
    log_options: LogOptions = field(default_factory=LogOptions)
