"""The `[history]` settings: which updates and files count."""

from datetime import date
from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class HistorySettings(Section, frozen=True):
    group_size_limit: Annotated[int, Meta(ge=2, le=1000)] = 20
    since: date | None = None
    until: date | None = None
    extensions: tuple[str, ...] = ()
    first_extensions: tuple[str, ...] = ()
    group_by_issue: bool = False
    join_minutes: Annotated[int, Meta(ge=0, le=10_080)] = 30
    exclude: tuple[str, ...] = ()
    exclude_authors: tuple[str, ...] = ()
    exclude_messages: tuple[str, ...] = ()
    exclude_updates: tuple[Annotated[str, Meta(min_length=1)], ...] = ()

    def __post_init__(self) -> None:
        if self.since and self.until and self.since > self.until:
            raise ValueError("`since` is later than `until`")
