"""The `[study]` settings."""

from coupdate.settings.section import Section


class StudySettings(Section, frozen=True):
    pass
