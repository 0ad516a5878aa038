"""What each protocol trains and tests on, as requests to the study's dbt models."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from coupdate.settings.study import StudySettings
from coupdate.study.catalogue import Experiment
from coupdate.study.period import Moment, Period

THESIS, EARLIER = "thesis", "earlier-data"
PROTOCOLS = {THESIS: "The thesis's protocol", EARLIER: "From earlier data only"}


@dataclass(frozen=True)
class Request:
    """A row of `raw.study_request`. A range of updates excludes its `after` and includes its `until`."""

    as_of: int
    extensions: str
    first_extensions: str = ""
    after_seq: int = 0
    until_seq: int = 0
    group_size_limit: int = 0
    repeated: bool = False
    known_after_seq: int = 0
    known_until_seq: int = 0
    views_after: datetime | None = None
    views_until: datetime | None = None
    seed: int = 0
    vocabulary_size: int = 0


@dataclass(frozen=True)
class DataSet:
    """Some `part` of the requested examples, and where their attributes and words come from."""

    examples: Request
    part: Literal["all", "kept", "held-out"]
    attributes: Request
    words: Request


def data_sets(
    experiment: Experiment, protocol: str, period: Period, settings: StudySettings
) -> tuple[DataSet, DataSet]:
    """The training repository and the test set.

    The thesis describes all pairs by the source and the reports at the end of the period. From earlier data only, the
    files, their attributes and their words are those at the split, and the test pairs are those of later updates.
    """
    since, split, until = period.since, period.split, period.until

    def data_set(seen: Moment, start: Moment, end: Moment, limit: int, known_until: Moment) -> DataSet:
        files = Request(seen.seq, _extensions(experiment.extensions or settings.extensions), after_seq=since.seq)
        pairs = replace(files, first_extensions=_extensions(experiment.first_extensions), until_seq=until.seq)
        examples = replace(pairs, after_seq=start.seq, until_seq=end.seq, group_size_limit=limit, seed=settings.seed)
        examples = replace(examples, repeated=experiment.repeated)
        examples = replace(examples, known_after_seq=since.seq, known_until_seq=known_until.seq)
        if experiment.classes == 3:
            examples = replace(
                examples,
                views_after=period.views_since if start is since else start.time,
                views_until=period.views_until if end is until else end.time,
            )
            pairs = replace(examples, group_size_limit=0, repeated=False)
        return DataSet(examples, "all", pairs, replace(files, vocabulary_size=settings.vocabulary_size))

    limit = experiment.group_size
    if protocol == THESIS and experiment.split == "hold-out":
        everything = data_set(until, since, until, limit, until)
        return replace(everything, part="kept"), replace(everything, part="held-out")
    seen = until if protocol == THESIS else split
    test_limit = limit if experiment.test_group_size is None else experiment.test_group_size
    known_until = split if experiment.known_pairs == "removed" else since
    test = data_set(seen, split, until, test_limit, known_until)
    if experiment.lagged:
        # Training poses the test's own question one step earlier: from the source at the lag, what changed next?
        known_until = period.lag if experiment.known_pairs == "removed" else since
        return data_set(until if protocol == THESIS else period.lag, period.lag, split, limit, known_until), test
    # Appendix B takes Relevant pairs from the last two of its four training years.
    return data_set(seen, period.middle if experiment.split == "chronological" else since, split, limit, split), test


def _extensions(extensions: tuple[str, ...]) -> str:
    return " ".join(sorted({extension.lower().lstrip("*.") for extension in extensions}))
