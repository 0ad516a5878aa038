"""Decide whose issues an export holds.

Many exports do not name their tracker, and file names change from one download to the next. So an
export belongs to a known tracker when the ids that they share are the same issues.
"""

from datetime import time, timedelta

import polars as pl

from coupdate.sources.imports import unused_name
from coupdate.warehouse.database import Connection

# Exports in local time differ from those in UTC by less than this.
_CLOCK_SLACK = timedelta(days=1)


def assign_trackers(con: Connection, issues: pl.DataFrame, source: str, format_name: str) -> pl.DataFrame:
    """The issues under their trackers' lasting names. Known trackers that turn out to be one are merged."""
    known = con.sql(
        """
        select tracker, issue_id, title, created_at, source = $source as same_file, format = $format as same_format,
            bool_or(is_named) over (partition by tracker) as is_named
        from raw.issues join raw.imports on source = name
        """,
        params={"source": source, "format": format_name},
    ).pl()
    if known.is_empty() or issues.is_empty():
        return issues
    named = set(known.filter("is_named")["tracker"])
    taken = set(known["tracker"])
    groups = issues.partition_by("tracker", "is_named", as_dict=True)
    assigned = []
    for (name, is_named), group in groups.items():
        evidence = _compare(group, known)
        same = evidence.filter(pl.col("agrees") >= 0.5)["tracker"].to_list()
        if is_named:
            tracker = _named(name, group, evidence)
        elif same:
            tracker = min(same, key=lambda other: (other not in named, other))
        else:
            unseen = known.filter("same_format", ~pl.col("tracker").is_in(evidence["tracker"].implode()))
            tracker = (len(groups) == 1 and _continued(group, unseen)) or unused_name(name, taken)
        for other in set(same) - named - {tracker}:
            con.execute("update raw.issues set tracker = ? where tracker = ?", [tracker, other])
        taken.add(tracker)
        assigned.append(group.with_columns(tracker=pl.lit(tracker)))
    return pl.concat(assigned)


def _compare(group: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """For each known tracker that shares ids: the shares that are the same issue, and that cannot be."""
    created, other = pl.col("created_at"), pl.col("created_at_new")
    clashes = ((created - other).abs() > _CLOCK_SLACK).fill_null(False)
    same_moment = (pl.col("same_format") & (created == other) & (created.dt.time() != time())).fill_null(False)
    agrees = ~clashes & ((pl.col("title") == pl.col("title_new")) | same_moment | pl.col("same_file"))
    shared = known.join(group.select("issue_id", "title", "created_at"), on="issue_id", suffix="_new")
    return shared.group_by("tracker").agg(agrees=agrees.mean(), clashes=clashes.mean()).sort("tracker")


def _named(name: str, group: pl.DataFrame, evidence: pl.DataFrame) -> str:
    """A name holds, except that two Jira sites may both have a project PROJ."""
    if not group["issue_id"].str.starts_with(f"{name}-").all():
        return name
    clashing = set(evidence.filter(pl.col("clashes") > 0.5)["tracker"])
    return unused_name(name, clashing)


def _continued(group: pl.DataFrame, unseen: pl.DataFrame) -> str | None:
    """The one tracker of which this is another page: together, their numbers still rise with time."""

    def numbered(issues: pl.DataFrame, is_new: bool) -> pl.DataFrame:
        number = pl.col("issue_id").cast(pl.Int64, strict=False)
        return issues.select(number, "created_at", is_new=pl.lit(is_new)).drop_nulls()

    fitting = []
    for (tracker,), issues in unseen.partition_by("tracker", as_dict=True).items():
        both = pl.concat([numbered(issues, False), numbered(group, True)]).sort("issue_id")
        seams = both.select(pl.col("created_at").diff().filter(pl.col("is_new") != pl.col("is_new").shift()))
        if seams.height and (seams["created_at"] >= -_CLOCK_SLACK).all():
            fitting.append(str(tracker))
    return fitting[0] if len(fitting) == 1 else None
