"""What a build is asked to do, and what each of its steps gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from coupdate.settings import Settings
from coupdate.sources.git import Repository
from coupdate.warehouse.database import Connection

Engine = Literal["duckdb", "spark"]
Files = Sequence[Path]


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


@dataclass(frozen=True)
class Order:
    """What was asked of a build; `build` describes each part."""

    exports: tuple[Files, Files, Files, Files]  # logs, issues, parse databases and views
    remove_imports: Sequence[str]
    only: Sequence[str]
    study_times: Sequence[datetime]
    check_imports: bool
    learn: bool
    engine: Engine


def engine_of(meta: dict[str, str]) -> Engine:
    """The engine of a warehouse's last build."""
    return "spark" if meta.get("engine") == "spark" else "duckdb"
