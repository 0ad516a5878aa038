"""The `[check]` settings: when to warn."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class Dismissal(Section, frozen=True):
    """One warning that `coupdate dismiss` has turned off."""

    path: str
    when: str  # the file whose change caused it
    text: str | None = None  # of the line; without it, the warning is about the whole file
    name: str | None = None  # for a `broken` line, what it seemed to refer to


class CheckSettings(Section, frozen=True):
    false_alarm_rate: Annotated[float, Meta(ge=0, le=0.5)] = 0.05
    silence: tuple[tuple[str, str], ...] = ()
    dismissed: tuple[Dismissal, ...] = ()
