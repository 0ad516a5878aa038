"""Runs the study on some projects."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import polars as pl

from coupdate.errors import CoupdateError
from coupdate.issues.study import statistics
from coupdate.issues.study.measure import MIN_EACH, Measures, Project, measure
from coupdate.issues.study.methods import METHODS
from coupdate.parallel import each
from coupdate.settings.issues import IssueSettings

_MIN_TRACKER_LABELS = 100


@dataclass(frozen=True)
class Study:
    """The tables go by the names in `methods.TABLES`."""

    tables: dict[str, pl.DataFrame]
    notes: list[str]


def projects_of(exports: Iterable[tuple[str, pl.DataFrame]]) -> dict[str, pl.DataFrame]:
    """An export is one project, unless it holds several trackers of some size: then each is."""
    projects: dict[str, pl.DataFrame] = {}
    for name, issues in exports:
        large = issues.filter(pl.col("label").count().over("tracker") >= _MIN_TRACKER_LABELS)
        parts = issues.partition_by("tracker") if large["tracker"].n_unique() > 1 else [issues]
        for part in parts:
            own = part["tracker"][0] if len(parts) > 1 else name
            projects[f"{own} ({len(projects) + 1})" if own in projects else own] = part
    return projects


def run_study(
    issues: Mapping[str, pl.DataFrame],
    settings: IssueSettings | None = None,
    methods: Collection[str] = METHODS,
    *,
    noise: bool = True,
    jobs: int = 1,
) -> Study:
    """`issues` has each project's labelled issues. `svm` always runs, since it defines the confused issues."""
    margin = (settings or IssueSettings()).confused_margin
    given = [Project(name, frame) for name, frame in issues.items()]
    projects = sorted(filter(Project.is_measurable, given), key=lambda project: -len(project.truth))
    needed = f"{MIN_EACH} issues labelled as bugs and {MIN_EACH} labelled otherwise"
    if not projects:
        raise CoupdateError(f"The study needs a project with {needed}. Map other labels with --labels FILE.")
    notes = [f"Left out {project.name}: the study needs {needed}." for project in given if project not in projects]
    notes += [
        f"{project.name} is not measured by time: it lacks dates, or its older issues lack bugs or others."
        for project in projects
        if project.by_time is None
    ]
    if len(projects) < statistics.MIN_PROJECTS:
        notes.append(f"The comparisons and the regression need {statistics.MIN_PROJECTS} projects.")

    work = partial(measure, methods={*methods, "svm"}, margin=margin, noise=noise)
    measured = each(work, projects, len(projects), "Measuring", min(jobs, len(projects)), per_worker=1)
    found = sorted(measured, key=lambda one: str(one.project["project"]))
    return Study(_tables(found), notes)


def _tables(found: list[Measures]) -> dict[str, pl.DataFrame]:
    rank = pl.col("confused_share").rank("ordinal")
    projects = pl.DataFrame([one.project for one in found], infer_schema_length=None).with_columns(
        quartile=(rank - 1) * 4 // pl.len() + 1
    )
    order = pl.col("method").cast(pl.Enum(METHODS))
    scores = pl.DataFrame([row for one in found for row in one.scores]).sort("project", "protocol", order)
    score, by_folds = pl.col("weighted_f"), pl.col("protocol") == "folds"
    summary = scores.group_by("method").agg(
        projects=by_folds.sum(), folds=score.filter(by_folds).mean(), time=score.filter(~by_folds).mean()
    )
    quartiles = (
        scores.filter(by_folds)
        .join(projects, on="project")
        .group_by("quartile", "method")
        .agg(pl.len().alias("projects"), pl.col("confused_share").mean().round(6), score.mean())
    )
    curves = pl.DataFrame(
        [row for one in found for row in one.noise],
        {"project": pl.String, "method": pl.String, "flipped": pl.Float64, "weighted_f": pl.Float64},
    ).join(projects, on="project")
    # A null quartile stands for all projects.
    noise = (
        pl.concat([curves.with_columns(quartile=None), curves], how="vertical_relaxed")
        .group_by("quartile", "method", "flipped")
        .agg(pl.len().alias("projects"), score.mean())
    )
    return {
        "summary": summary.sort(order),
        "scores": scores,
        "projects": projects,
        "comparisons": statistics.comparisons(scores),
        "quartiles": quartiles.sort("quartile", order),
        "regression": statistics.regression(pl.DataFrame([row for one in found for row in one.folds]), projects),
        "noise": noise.sort("quartile", order, "flipped"),
    }
