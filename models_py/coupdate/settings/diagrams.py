"""The `[diagrams]` settings."""

from pathlib import Path

from coupdate.settings.section import Section


class DiagramSettings(Section, frozen=True):
    enabled: bool = True
    # A file from `coupdate diagrams train`, relative to coupdate.toml. The default is the shipped model.
    model: str | None = None

    def model_path(self, home: Path) -> Path | None:
        return home / self.model if self.model else None
