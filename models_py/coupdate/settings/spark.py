"""The `[spark]` settings: where `build --engine spark` runs."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class SparkSettings(Section, frozen=True):
    master: Annotated[str, Meta(min_length=1)] | None = None
    location: Annotated[str, Meta(min_length=1)] | None = None
    partitions: Annotated[int, Meta(ge=1, le=10_000)] | None = None
