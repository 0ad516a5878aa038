"""The `[study]` settings: the period and files that experiments look at."""

from datetime import date
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class StudySettings(Section, frozen=True):
    since: date | None = None
    split: date | None = None
    until: date | None = None
    extensions: tuple[str, ...] = ()
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    vocabulary_size: Annotated[int, Meta(ge=1, le=20_000)] = 1000
    idle_minutes: Annotated[int, Meta(ge=1, le=100_000)] = 30
    visit_size_limit: Annotated[int, Meta(ge=2, le=1000)] = 50
    max_pairs: Annotated[int, Meta(ge=1)] = 10_000_000

    def __post_init__(self) -> None:
        days = [day for day in (self.since, self.split, self.until) if day]
        if any(earlier > later for earlier, later in pairwise(days)):
            raise ValueError("`since`, `split` and `until` must be in this order")
