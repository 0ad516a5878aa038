"""The `[check]` settings: when to warn."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class CheckSettings(Section, frozen=True):
    false_alarm_rate: Annotated[float, Meta(ge=0, le=0.5)] = 0.05
    silence: tuple[tuple[str, str], ...] = ()
