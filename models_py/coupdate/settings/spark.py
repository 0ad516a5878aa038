"""The `[spark]` settings."""

from coupdate.settings.section import Section


class SparkSettings(Section, frozen=True):
    pass
