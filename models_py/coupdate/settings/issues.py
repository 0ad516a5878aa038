"""The `[issues]` settings."""

from typing import Annotated

from msgspec import Meta

from coupdate.settings.section import Section


class IssueSettings(Section, frozen=True):
    # How many labelled issues a type needs to be learned.
    min_labels: Annotated[int, Meta(ge=2)] = 5
    # How sure the model must be to doubt a `bug` label. For another label, halfway from this to 1.
    mislabel_probability: Annotated[float, Meta(gt=0.5, le=1)] = 0.8
    # In the study, an issue is confused when its bug probability is this close to a half.
    confused_margin: Annotated[float, Meta(gt=0, lt=0.5)] = 0.1
