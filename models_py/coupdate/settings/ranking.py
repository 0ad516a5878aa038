"""The `[ranking]` settings: how much to learn from."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class RankingSettings(Section, frozen=True):
    windows: Annotated[int, Meta(ge=2, le=40)] = 4
    questions: Annotated[int, Meta(ge=100, le=1_000_000)] = 500
