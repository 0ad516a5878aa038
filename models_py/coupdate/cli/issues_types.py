"""`coupdate issues classify` and `coupdate issues evaluate`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from coupdate.api import Codebase
from coupdate.api.issues import METHODS, MISLABELS, TABLES
from coupdate.cli.options import EXISTING_FILE, format_option, warehouse_option
from coupdate.errors import CoupdateError
from coupdate.progress import note

if TYPE_CHECKING:
    import polars as pl

_BRIEF = ["id", "type", "bug_probability", "label", "title", "words"]
_FULL = [
    *_BRIEF,
    "sentence",
    "probability",
    "likely_mislabelled",
    "is_bug",
    "model",
    "tracker",
    "mislabel",
    "bug_share",
]
_HEADLINE = ("default", "svm+lr", "svm", "plain-svm", "shipped", "keywords")

labels_option = click.option(
    "--labels", type=EXISTING_FILE, help="A table of `label` and `type` to use instead of the issue_labels seed."
)


@click.command()
@click.argument("file", type=EXISTING_FILE, required=False)
@click.option("--train", type=EXISTING_FILE, help="Learn from this export's labels instead.")
@click.option("--mislabelled", is_flag=True, help="List only issues whose label is likely wrong, surest first.")
@click.option(
    "--direction",
    type=click.Choice(MISLABELS),
    help="List only those labelled a bug that are none, or only bugs with another label. Implies --mislabelled.",
)
@labels_option
@format_option
@warehouse_option
def classify(
    file: Path | None,
    train: Path | None,
    mislabelled: bool,
    direction: str | None,
    labels: Path | None,
    output_format: str,
    warehouse: Path | None,
) -> None:
    """Give each issue of the warehouse, or of the export FILE, a type and a bug probability.

    With enough labels it learns from them, and judges each labelled issue without its own label.
    Otherwise the shipped model answers.
    """
    from coupdate.cli.output import print_rows

    issues = Codebase(warehouse=warehouse).issues
    rows = issues.classify(file, train=train, labels=labels)
    if mislabelled or direction:
        false, missed = (rows.filter(mislabel=each).height for each in MISLABELS)
        note(
            f"{false + missed:,} of {rows['label'].count():,} labels are likely wrong: {false:,} false-bug "
            f"(labelled a bug, but none) and {missed:,} missed-bug (a bug with another label)."
        )
        rows = issues.likely_mislabelled(rows, direction)
    if output_format == "table":
        rows = rows.with_columns(rows["title"].str.replace(r"(?s)^(.{69})..+", "${1}…"))
    columns = _BRIEF if output_format == "table" else _FULL
    print_rows(rows.select(columns).to_dicts(), output_format, columns)


@click.command()
@click.argument("files", nargs=-1, type=EXISTING_FILE, metavar="[FILE]...")
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice(METHODS),
    metavar="NAME",
    help=f"Measure only these, and svm: {', '.join(METHODS[:8])}, or two stages such as svm+lr.  [default: all]",
)
@click.option("--noise/--no-noise", default=True, help="Measure the curve for flipped training labels.")
@click.option("--table", type=click.Choice(TABLES), help="Print this table.  [default: an overview; scores as data]")
@click.option("--stored", is_flag=True, help="Print the warehouse's latest study instead of running one.")
@click.option("--jobs", type=click.IntRange(1), help="Projects to measure at once.  [default: the cores, up to 4]")
@labels_option
@format_option
@warehouse_option
def evaluate(
    files: tuple[Path, ...],
    methods: tuple[str, ...],
    noise: bool,
    table: str | None,
    stored: bool,
    jobs: int | None,
    labels: Path | None,
    output_format: str,
    warehouse: Path | None,
) -> None:
    """Compare the issue classifiers on labelled exports, or on the warehouse's issues.

    Each project is measured by ten folds and by time. A warehouse, if there is one, keeps the results for the app.
    """
    issues = Codebase(warehouse=warehouse).issues
    if stored:
        tables = issues.stored_study()
        if tables["scores"].is_empty():
            raise CoupdateError("The warehouse holds no study yet. Run `coupdate issues evaluate` without --stored.")
        _print_study(tables, table, output_format)
        return
    study = issues.evaluate(files, methods=methods, noise=noise, labels=labels, jobs=jobs)
    try:
        _print_study(study, table, output_format)
    finally:  # a closed pipe must not lose minutes of work
        if not issues.store_study(study):
            note("The results are not stored, since there is no warehouse here. Name one with --warehouse DIR.")


def _print_study(tables: Mapping[str, pl.DataFrame], table: str | None, output_format: str) -> None:
    import polars as pl

    from coupdate.cli.output import print_rows, print_text

    if table or output_format != "table":
        chosen = tables[table or "scores"]
        print_rows(chosen.to_dicts(), output_format, chosen.columns)
        return

    def wide(frame: pl.DataFrame, *index: str) -> pl.DataFrame:
        return frame.filter(pl.col("method").is_in(_HEADLINE)).pivot("method", index=index, values="weighted_f")

    curve = tables["noise"].filter(pl.col("quartile").is_null(), (pl.col("flipped") * 100).round() % 5 == 0)
    overview = {
        "Mean weighted F": tables["summary"],
        "Weighted F by project": wide(tables["scores"], "protocol", "project").sort("protocol", "project"),
        "Differences across projects": tables["comparisons"].filter(pl.col("method").is_in(_HEADLINE[:3])),
        "Weighted F by quartile of confused issues": wide(tables["quartiles"], "quartile", "confused_share"),
        "Regression of the SVM's weighted F": tables["regression"],
        "Weighted F with flipped training labels": wide(curve, "flipped"),
    }
    for title, frame in overview.items():
        if frame.height:
            print_text(f"{title}\n")
            print_rows(frame.to_dicts(), "table")
            print_text("")
