"""`coupdate.toml`: one section a module, and no setting is required."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from coupdate.digests import digest
from coupdate.errors import CoupdateError
from coupdate.settings.background import BackgroundSettings
from coupdate.settings.check import CheckSettings
from coupdate.settings.diagrams import DiagramSettings
from coupdate.settings.engine import EngineSettings
from coupdate.settings.groups import Groups
from coupdate.settings.history import HistorySettings
from coupdate.settings.imports import ImportSettings
from coupdate.settings.issues import IssueSettings
from coupdate.settings.ranking import RankingSettings
from coupdate.settings.section import Section, problem_in
from coupdate.settings.spark import SparkSettings
from coupdate.settings.study import StudySettings

FILE_NAME = "coupdate.toml"
# These sections change no table.
_NOT_SHAPING = ("background.", "check.", "engine.", "spark.")
# These change nothing that is learned.
_GROUPS = ("components.", "teams.")


class Settings(Section, frozen=True):
    history: HistorySettings = msgspec.field(default_factory=HistorySettings)
    ranking: RankingSettings = msgspec.field(default_factory=RankingSettings)
    check: CheckSettings = msgspec.field(default_factory=CheckSettings)
    imports: ImportSettings = msgspec.field(default_factory=ImportSettings)
    issues: IssueSettings = msgspec.field(default_factory=IssueSettings)
    study: StudySettings = msgspec.field(default_factory=StudySettings)
    diagrams: DiagramSettings = msgspec.field(default_factory=DiagramSettings)
    engine: EngineSettings = msgspec.field(default_factory=EngineSettings)
    spark: SparkSettings = msgspec.field(default_factory=SparkSettings)
    background: BackgroundSettings = msgspec.field(default_factory=BackgroundSettings)
    components: Groups = msgspec.field(default_factory=dict)
    teams: Groups = msgspec.field(default_factory=dict)

    def rows(self) -> list[tuple[str, str]]:
        """The rows of `raw.settings`: dotted names, a row for each item of a list, none for an unset value."""
        return list(_flatten("", msgspec.to_builtins(self)))

    def shaping_digest(self) -> str:
        """Changes with any setting that a build must heed."""
        return digest([row for row in self.rows() if not row[0].startswith(_NOT_SHAPING + _GROUPS)])

    def groups_digest(self) -> str:
        """Changes with the components and teams, which only reports heed."""
        return digest([row for row in self.rows() if row[0].startswith(_GROUPS)])


def _flatten(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flatten(f"{name}.{key}" if name else key, inner)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _flatten(name, item)
    elif value is not None:
        yield name, str(value).lower() if isinstance(value, bool) else str(value)


def load_settings(folder: Path) -> Settings:
    """Read the folder's `coupdate.toml`, or give the defaults when it has none."""
    path = folder / FILE_NAME
    if not path.is_file():
        return Settings()
    import tomllib

    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), Settings, strict=False)
    except UnicodeDecodeError:
        raise CoupdateError(f"{path} is not UTF-8, which TOML requires. Save it again as UTF-8.") from None
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise CoupdateError(f"{path}: {problem_in(error)}") from None
