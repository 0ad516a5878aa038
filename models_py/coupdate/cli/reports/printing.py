"""Prints a report."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.api import Codebase
from coupdate.cli.output import print_rows, rows_text
from coupdate.progress import note
from coupdate.short_paths import shorten

if TYPE_CHECKING:
    from coupdate.api.types import Report

_WIDEST_TEXT = 70


def print_report(
    name: str, warehouse: Path | None, output_format: str, *, outfile: Path | None = None, **options: Any
) -> None:
    _print(Codebase(warehouse=warehouse).report(name, **options), output_format, outfile)


def print_briefly(
    name: str, warehouse: Path | None, output_format: str, left_out: Collection[str], *hints: str, **options: Any
) -> None:
    """For a report of many columns. Its table lacks those that are empty or `left_out`, and shortens its cells.

    `hints` follow a table that has rows.
    """
    report = Codebase(warehouse=warehouse).report(name, **options)
    if output_format == "table":
        kept = [column for column in report.columns if column not in left_out]
        filled = [column for column in kept if any(row[column] is not None for row in report.rows)]
        rows = [{column: _short(column, row[column]) for column in filled} for row in report.rows]
        report = replace(
            report, columns=filled or kept, rows=with_short_paths(rows), notes=[*report.notes, *(hints if rows else ())]
        )
    _print(report, output_format)


def with_short_paths(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Two long paths a row would not fit on a screen."""
    sides = ("first_file", "second_file")
    names = shorten([*{row[side] for row in rows for side in sides if side in row}])
    return [row | {side: names[row[side]] for side in sides if side in row} for row in rows]


def _short(column: str, value: object) -> object:
    if isinstance(value, datetime):
        return value.date()
    if isinstance(value, str) and column.endswith("update_id") and len(value) in (40, 64):
        return value[:10]
    if isinstance(value, str) and column in ("title", "subject") and len(value) > _WIDEST_TEXT:
        return f"{value[: _WIDEST_TEXT - 1]}…"
    return "(outside routines)" if value == "" and column.endswith("_routine") else value


def _print(report: "Report", output_format: str, outfile: Path | None = None) -> None:
    if outfile:
        outfile.write_text(f"{rows_text(report.rows, output_format, report.columns)}\n", "utf-8", newline="")
    else:
        print_rows(report.rows, output_format, report.columns)
    for line in report.notes:
        note(line)
