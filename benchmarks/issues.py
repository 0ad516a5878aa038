"""Figures of the issue classifier that `coupdate issues evaluate` does not give.

python benchmarks/issues.py nlbse|speed|calibration|audit $DATA/issues
"""

import time
from pathlib import Path

import click
import numpy as np
import polars as pl
from sklearn.metrics import f1_score

from coupdate.cli.output import print_rows
from coupdate.issues.classify import classify, read_labelled
from coupdate.issues.labels import BUG

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
UNLABELLED = pl.lit(None, pl.String).alias("label")
NEWEST = 1000  # issues of each project, for the calibration


@click.group()
def main() -> None:
    """DATA holds one Parquet file a project, and nlbse24/."""


@main.command()
@data_argument
@click.option("--test", is_flag=True, help="Score the test half. Without this, folds of the training half.")
def nlbse(data: Path, test: bool) -> None:
    """Macro F1 for each project of NLBSE'24, and their mean."""
    train = read_labelled(data / "nlbse24" / "train.parquet")
    asked = read_labelled(data / "nlbse24" / "test.parquet") if test else train
    found = classify(asked, train=train).predictions
    scores = {
        name: f1_score(own["label"], own["type"], average="macro")
        for (name,), own in found.sort("tracker").group_by("tracker", maintain_order=True)
    }
    scores["mean"] = np.mean(list(scores.values()))
    print_rows([{"project": name, "macro_f1": float(score)} for name, score in scores.items()], "table")


@main.command()
@data_argument
def speed(data: Path) -> None:
    """CPU seconds for 20,000 issues, reasons included."""
    issues = read_labelled(data / "titanium-mobile.parquet")
    many, few = issues.head(20_000), issues.tail(1000)
    cases = {
        "train, and judge each out of fold": (many, None),
        "classify with the shipped model": (many.with_columns(UNLABELLED), None),
        "train on 1,000 others, and classify": (many, few),
    }
    rows = []
    for name, (asked, train) in cases.items():
        start = time.process_time()
        classify(asked, train=train)
        seconds = time.process_time() - start
        rows.append({"task": name, "cpu_seconds": seconds, "issues_a_second": round(asked.height / seconds)})
    print_rows(rows, "table")


@main.command()
@data_argument
def calibration(data: Path) -> None:
    """The mean over projects of the gap between stated probability and bug share, in ten bins."""
    gaps: dict[str, list[float]] = {"own": [], "shipped": []}
    for path in sorted(data.glob("*.parquet")):
        issues = read_labelled(path).sort("created_at", "issue_id").tail(NEWEST)
        for model, asked in (("own", issues), ("shipped", issues.with_columns(UNLABELLED))):
            stated = classify(asked).predictions["bug_probability"].to_numpy()
            errors = np.bincount((stated * 10).astype(int).clip(max=9), stated - (issues["label"] == BUG).to_numpy())
            gaps[model].append(np.abs(errors).sum() / issues.height)
    rows = [{"model": model, "mean_error": np.mean(each), "worst_error": max(each)} for model, each in gaps.items()]
    print_rows(rows, "table")


@main.command()
@data_argument
def audit(data: Path) -> None:
    """Doubts about Jackrabbit's own labels, against the audit by Herzig, Just and Zeller."""
    audited = read_labelled(data / "jackrabbit.parquet").select(id="issue_id", truly=pl.col("label") == BUG)
    found = classify(read_labelled(data.parent / "linked" / "jackrabbit.jira.xml.gz")).predictions.join(audited, "id")
    as_bug = pl.col("label") == BUG
    wrong = as_bug != pl.col("truly")
    doubted = pl.col("likely_mislabelled") & (as_bug != (pl.col("type") == BUG))
    rows = found.group_by(labelled_bug=as_bug).agg(
        issues=pl.len(), wrong=wrong.sum(), doubted=doubted.sum(), rightly=(doubted & wrong).sum()
    )
    print_rows(rows.sort("labelled_bug").to_dicts(), "table")


if __name__ == "__main__":
    main()
