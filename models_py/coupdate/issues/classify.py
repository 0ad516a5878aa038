"""Gives each issue a type, a bug probability and the reasons."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from coupdate.errors import CoupdateError
from coupdate.issues.corpus import Corpus
from coupdate.issues.doubts import likely_mislabelled as likely_mislabelled
from coupdate.issues.doubts import with_doubts
from coupdate.issues.explain import explain
from coupdate.issues.labels import BUG, NON_BUG, UNKNOWN, Seed, classes_of, read_seed, unknown_types_note, with_labels
from coupdate.issues.share_note import share_note
from coupdate.issues.shares import own_verdict, shipped_verdict
from coupdate.issues.shipped import load_shipped
from coupdate.settings import Settings
from coupdate.settings.issues import IssueSettings
from coupdate.sources.trackers import read_issues

_INPUTS = ("tracker", "issue_id", "title", "body", "reporter", "created_at", "label")
_SAME_ISSUE = ("issue_id", "title", "body")

MAX_ISSUES = 400_000  # about 8 GiB


@dataclass(frozen=True)
class Classification:
    """`predictions` has a row for each issue, in order; `sentences` refer to them by `row`."""

    predictions: pl.DataFrame
    sentences: pl.DataFrame
    notes: list[str]


def read_labelled(path: Path, settings: Settings | None = None, seed: Seed | None = None) -> pl.DataFrame:
    """The issues of an export, each with its `label`."""
    return with_labels(read_issues(path, settings or Settings()), read_seed() if seed is None else seed)


def classify(
    issues: pl.DataFrame, settings: IssueSettings | None = None, train: pl.DataFrame | None = None
) -> Classification:
    """Learn from the `label`s of `train`, or else of `issues`, or with too few use the shipped model.

    No issue is judged by a model that learned from it. Both frames are as `read_labelled` returns them.
    """
    if issues.is_empty():
        raise CoupdateError("There are no issues to classify. Pull requests do not count as issues.")
    settings = settings or IssueSettings()
    everything, asked = (issues, np.arange(issues.height)) if train is None else _together(issues, train)
    if everything.height > MAX_ISSUES:
        raise CoupdateError(
            f"There are {everything.height:,} issues to classify, and the limit is {MAX_ISSUES:,}. Export fewer years."
        )
    classes = classes_of(everything["label"], settings.min_labels)
    found = _tally(everything["label"])
    needed = f"{settings.min_labels} bugs and {settings.min_labels} other issues (issues.min_labels)"
    if classes is None and train is not None:
        raise CoupdateError(
            f"Cannot learn from the training file: it has {found}, and learning takes {needed}. "
            + (unknown_types_note(train) or "If its labels have other names, map them with --labels FILE.")
        )

    corpus = Corpus(everything)
    opinion = load_shipped().opinion(corpus)
    if classes:
        types, verdict = classes.types, own_verdict(corpus, opinion, classes.labels, trusts_labels=train is not None)
        notes = [f"Learned issue types from {found}."]
    else:
        is_bug = (everything["label"] == BUG).cast(pl.Int64).fill_null(UNKNOWN).to_numpy()
        types, verdict = [NON_BUG, BUG], shipped_verdict(corpus, opinion, is_bug)
        notes = [f"Used the shipped issue model: there are {found}, and learning takes {needed}."]
        if foreign := int((~opinion.is_familiar).sum()):
            notes.append(f"It learned from English, and lacks most words of {foreign:,} issue(s): it guesses there.")
    notes += filter(None, [unknown_types_note(issues if train is None else train)])

    chosen = verdict.probabilities.argmax(axis=1)
    reasons, leanings = explain(corpus, verdict, np.where(chosen == len(types) - 1, 1.0, -1.0))
    judged = reasons.with_columns(
        type=pl.Series(types).gather(chosen),
        bug_probability=verdict.probabilities[:, -1].round(4),
        probability=verdict.probabilities.max(axis=1).round(4),
        model=pl.lit("own" if classes else "shipped"),
    )
    predictions = pl.concat(
        [issues.drop("type", "body", "labels", "unknown_type", strict=False), judged[asked]], how="horizontal"
    )
    rows = pl.DataFrame({"at": asked}).cast(pl.UInt32).with_row_index("row")
    sentences = rows.join(leanings.rename({"row": "at"}), on="at", maintain_order="left_right").drop("at")
    # The mart has the same share: a label counts as it stands, and any other issue by its probability.
    share = (pl.col("label") == BUG).cast(float).fill_null(pl.col("bug_probability")).mean().over("tracker")
    predictions = predictions.rename({"issue_id": "id"}).with_columns(bug_share=share.round(4))
    if estimated := share_note(predictions):
        notes.insert(1, estimated)  # after which model answered, and before any warning
    return Classification(with_doubts(predictions, settings.mislabel_probability), sentences, notes)


def _together(issues: pl.DataFrame, train: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """The training issues, then the others without their labels; and where each of `issues` is among them."""
    known = train.select(_SAME_ISSUE).with_row_index("at").unique(_SAME_ISSUE, keep="first")
    at = issues.select(_SAME_ISSUE).join(known, on=_SAME_ISSUE, how="left", nulls_equal=True, maintain_order="left")[
        "at"
    ]
    new = issues.filter(at.is_null()).select(_INPUTS).with_columns(label=pl.lit(None, pl.String))
    places = at.fill_null(at.is_null().cum_sum() + train.height - 1)
    return pl.concat([train.select(_INPUTS), new], how="vertical_relaxed"), places.to_numpy()


def _tally(labels: pl.Series) -> str:
    counts = labels.drop_nulls().value_counts().sort("count", "label", descending=[True, False])
    shown = ", ".join(f"{count:,} {label[:30]}" for label, count in counts.head(8).iter_rows())
    more = " and rarer ones" if counts.height > 8 else ""
    return f"{counts['count'].sum():,} label(s) ({shown}{more})" if counts.height else "no labels"
