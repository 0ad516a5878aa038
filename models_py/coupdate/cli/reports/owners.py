"""`coupdate report owners`."""

from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import grouping_options, log_option, scope_options
from coupdate.cli.reports.printing import print_report


@click.command("owners")
@click.option("--lost", is_flag=True, help="Print only what nobody but people who have left knew.")
@click.option(
    "--active-days",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Someone has left who made no commit in the history's last N days.  [default: 365]",
)
@click.option("--left", multiple=True, metavar="NAME", help="Count this name or address as having left. Repeatable.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Print only the first N rows.")
@scope_options
@grouping_options
@log_option
@format_option
@warehouse_option
def owners(output_format: str, warehouse: Path | None, **options: Any) -> None:
    """Who knows each file or component, and what only people who have left knew."""
    print_report("owners", warehouse, output_format, **{name: v for name, v in options.items() if v is not None})
