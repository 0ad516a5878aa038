"""The `[imports]` settings."""

from coupdate.settings.section import Section


class ImportSettings(Section, frozen=True):
    pass
