"""Prints a report."""

from pathlib import Path
from typing import Any

from coupdate.api import Codebase
from coupdate.cli.output import print_rows, rows_text
from coupdate.progress import note


def print_report(
    name: str, warehouse: Path | None, output_format: str, *, outfile: Path | None = None, **options: Any
) -> None:
    report = Codebase(warehouse=warehouse).report(name, **options)
    if outfile:
        outfile.write_text(f"{rows_text(report.rows, output_format, report.columns)}\n", "utf-8", newline="")
    else:
        print_rows(report.rows, output_format, report.columns)
    for line in report.notes:
        note(line)
