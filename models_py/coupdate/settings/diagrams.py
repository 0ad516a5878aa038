"""The `[diagrams]` settings."""

from coupdate.settings.section import Section


class DiagramSettings(Section, frozen=True):
    pass
