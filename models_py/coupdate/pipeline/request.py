"""What a build is asked to do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import get_args

from coupdate.errors import CoupdateError
from coupdate.git import Repository
from coupdate.sources.logs.options import LogOptions
from coupdate.warehouse.record import Engine, Stage


@dataclass(frozen=True, kw_only=True)
class Request:
    stage: Stage = Stage.LEARNED  # at least; a warehouse never falls back to an earlier one
    repositories: Sequence[Repository] = ()  # exactly those to hold; by default those that it holds
    models: Sequence[str] = ()  # what a report reads
    revision: str | Mapping[str, str] = "HEAD"  # for all repositories, or for some by name, and then HEAD for the rest
    logs: Sequence[Path] = ()
    log_options: LogOptions = field(default_factory=LogOptions)
    issues: Sequence[Path] = ()
    parse_db: Sequence[Path] = ()
    views: Sequence[Path] = ()
    check_imports: bool = True
    remove_imports: Sequence[str] = ()
    study_times: Sequence[datetime] = ()  # also read the source as it was before each of these
    engine: Engine | None = None  # by default DuckDB, unless the tables are up to date
    runs_analyst: bool = True  # False for a build that nobody typed

    def __post_init__(self) -> None:
        if self.engine not in (None, *get_args(Engine)):
            raise CoupdateError("The engine is duckdb or spark.")

    def revision_of(self, name: str) -> str:
        return self.revision if isinstance(self.revision, str) else self.revision.get(name, "HEAD")

    @property
    def has_exports(self) -> bool:
        return bool(self.logs or self.issues or self.parse_db or self.views)
