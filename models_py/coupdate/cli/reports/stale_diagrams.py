"""`coupdate report stale-diagrams`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from coupdate.api import Codebase
from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.output import print_rows
from coupdate.cli.reports.options import log_option
from coupdate.cli.reports.printing import print_briefly
from coupdate.progress import note

_SUMMARY = ("path", "drawn", "verdict", "why")
_ONLY_FOR_PROGRAMS = ("new_name", "commit_id", "box_left", "box_top", "box_right", "box_bottom")


@click.command("stale-diagrams")
@click.option("--files", is_flag=True, help="Print a row for each diagram and file of its code.")
@click.option("--names", is_flag=True, help="Print a row for each class or member that a diagram shows.")
@log_option
@format_option
@warehouse_option
def stale_diagrams(
    files: bool, names: bool, logs: tuple[Path, ...], output_format: str, warehouse: Path | None
) -> None:
    """UML diagrams, and what is out of date in them."""
    if files or names or output_format != "table":
        print_briefly(
            "stale-diagrams", warehouse, output_format, _ONLY_FOR_PROGRAMS, logs=logs, files=files, names=names
        )
        return
    report = Codebase(warehouse=warehouse).report("stale-diagrams", logs=logs)
    print_rows([line for row in report.rows for line in _lines(row)], output_format, _SUMMARY)
    for line in report.notes:
        note(line)


def _lines(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One for each finding, of which the first names the diagram."""
    matched = f"{row['matched_names']} of its {row['names']} names match the code" if row["names"] else ""
    first, *others = row["findings"] or [matched]
    drawn = row["drawn_at"] and row["drawn_at"].date()
    yield dict(zip(_SUMMARY, (row["path"], drawn, row["verdict"], first), strict=True))
    yield from (dict(zip(_SUMMARY, ("", "", "", finding), strict=True)) for finding in others)
