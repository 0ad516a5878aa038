"""Figures of the issue classifier that `coupdate issues evaluate` does not give.

python benchmarks/issues.py nlbse|speed|calibration|audit $DATA/issues
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
import polars as pl
from scipy.special import expit
from sklearn.metrics import f1_score

from coupdate.cli.output import print_rows
from coupdate.issues import FALSE_BUG, MISSED_BUG
from coupdate.issues.classify import classify, read_labelled
from coupdate.issues.corpus import Corpus
from coupdate.issues.labels import BUG
from coupdate.issues.shipped import load_shipped
from coupdate.issues.study.measure import weighted_f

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
    """Over projects, the gap between stated probability and bug share in ten bins, and weighted F."""
    scores = defaultdict(list)
    for path in sorted(data.glob("*.parquet")):
        issues = read_labelled(path).sort("created_at", "issue_id").tail(NEWEST)
        for case, truth, stated in _cases(issues):
            errors = np.bincount((stated * 10).astype(int).clip(max=9), stated - truth)
            scores[case].append((np.abs(errors).sum() / len(truth), weighted_f(truth, stated)))
    rows = []
    for case, each in scores.items():
        errors, f = np.transpose(each)
        rows.append({"case": case, "mean_error": errors.mean(), "worst_error": errors.max(), "weighted_f": f.mean()})
    print_rows(rows, "table")


def _cases(issues: pl.DataFrame) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Each case's name, with the truth and the stated probabilities of the issues that it scores."""
    is_bug = (issues["label"] == BUG).to_numpy()

    def stated(asked: pl.DataFrame) -> np.ndarray:
        return classify(asked).predictions["bug_probability"].to_numpy()

    yield "all labels", is_bug, stated(issues)
    yield "no labels", is_bug, stated(issues.with_columns(UNLABELLED))
    yield "no labels, share taken as a half", is_bug, expit(load_shipped().opinion(Corpus(issues)).logits)
    turn = np.random.default_rng(0).permutation(issues.height)
    some = {f"{count} labels": turn < count for count in (8, 50)} | {"half the bugs labelled": is_bug & (turn % 2 == 0)}
    for case, shown in some.items():
        yield case, is_bug[~shown], stated(issues.with_columns(label=pl.when(pl.Series(shown)).then("label")))[~shown]
    for case, kept in {"only bugs, no labels": is_bug, "only others, no labels": ~is_bug}.items():
        yield case, is_bug[kept], stated(issues.filter(kept).with_columns(UNLABELLED))


@main.command()
@data_argument
@click.option(
    "--herzig",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of hideakihata/BugReportClassificationDataset, for the two audits on which the rule was chosen.",
)
def audit(data: Path, herzig: Path | None) -> None:
    """Doubts about projects' own labels, against the audit by Herzig, Just and Zeller. jQuery has no audit."""
    linked = data.parent / "linked"
    jackrabbit = read_labelled(linked / "jackrabbit.jira.xml.gz")
    bugs = read_labelled(data / "jackrabbit.parquet").filter(label=BUG)["issue_id"]
    projects: dict[str, tuple[pl.DataFrame, pl.Series | None]] = {
        "jackrabbit": (jackrabbit, bugs),
        "jackrabbit, bugs alone": (jackrabbit.filter(label=BUG), bugs),
        "jquery": (read_labelled(linked / "jquery.trac.csv.gz"), None),
    }
    projects |= {name: _audited(herzig, name) for name in ("httpclient", "lucene")} if herzig else {}
    rows = []
    for name, (issues, real_bugs) in projects.items():
        as_bug = pl.col("label") == BUG
        wrong = as_bug != pl.col("id").is_in([] if real_bugs is None else real_bugs.to_list())
        counts = {"labels": pl.len(), "doubted": pl.col("likely_mislabelled").sum()}
        if real_bugs is not None:
            counts |= {"rightly": (pl.col("likely_mislabelled") & wrong).sum(), "wrong": wrong.sum()}
        direction = pl.when(as_bug).then(pl.lit(FALSE_BUG)).otherwise(pl.lit(MISSED_BUG))
        found = classify(issues).predictions.drop_nulls("label").group_by(direction=direction).agg(**counts)
        rows += [{"project": name, "rightly": None, "wrong": None} | row for row in found.sort("direction").to_dicts()]
    print_rows(rows, "table", ["project", "direction", "labels", "wrong", "doubted", "rightly"])


def _audited(checkout: Path, project: str) -> tuple[pl.DataFrame, pl.Series]:
    """A project's issues, which come as a Jira export each, and the ids of those that the audit calls bugs."""
    files = sorted((checkout / "BugReport" / project.upper()).glob("*.xml"))
    items = [item for file in files for item in re.findall(rb"(?s)<item>.*</item>", file.read_bytes())]
    with TemporaryDirectory() as folder:
        export = Path(folder, "issues.xml")
        export.write_bytes(b"<rss><channel>" + b"".join(items) + b"</channel></rss>")
        issues = read_labelled(export)
    verdicts = (checkout / "CorrectiveDataset" / f"{project}_classification_vs_type.csv").read_text(encoding="utf-8")
    return issues, pl.read_csv(verdicts.encode()).filter(CLASSIFIED="BUG")["ID"]


if __name__ == "__main__":
    main()
