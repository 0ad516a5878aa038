"""Prints rows as a table, JSON or CSV."""

import sys
from collections.abc import Sequence

import click

from coupdate.progress import printable
from coupdate.rows import Row, cell_text, to_csv, to_json


def print_rows(rows: Sequence[Row], output_format: str, columns: Sequence[str] | None = None) -> None:
    """`columns` picks and orders the columns, and gives an empty result its header."""
    columns = list(columns or (rows[0] if rows else ()))
    if columns or output_format == "json":
        print_text(rows_text(rows, output_format, columns))


def rows_text(rows: Sequence[Row], output_format: str, columns: Sequence[str]) -> str:
    if output_format == "json":
        return to_json([{column: row[column] for column in columns} for row in rows], indent=2)
    return to_csv(rows, columns).removesuffix("\n") if output_format == "csv" else _table(rows, columns)


def print_text(text: str) -> None:
    """Print a result. A pipe gets it exactly; a terminal gets no control characters."""
    if sys.stdout.isatty():
        text = "\n".join(map(printable, text.split("\n")))
    click.echo(text, color=True)  # or click would strip what looks like a colour code from the data


def _table(rows: Sequence[Row], columns: Sequence[str]) -> str:
    """Padded here, since a library took as long for a report of 90,000 rows as all its other work."""

    def shown(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.1e}" if 0 < abs(value) < 0.0005 else f"{value:.3f}"
        return printable(cell_text(value))

    padded = []
    for column in columns:
        title, cells = printable(column), [shown(row[column]) for row in rows]
        width = max([len(title) + 2, *map(len, cells)])
        is_numeric = rows and all(isinstance(row[column], int | float | None) for row in rows)
        padded.append([cell.rjust(width) if is_numeric else cell.ljust(width) for cell in (title, "-" * width, *cells)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))
