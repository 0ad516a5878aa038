"""The `[issues]` settings."""

from coupdate.settings.section import Section


class IssueSettings(Section, frozen=True):
    pass
