"""`coupdate report routine-coupling`."""

from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import (
    across_option,
    all_files_option,
    depth_option,
    log_option,
    scope_options,
    top_option,
)
from coupdate.cli.reports.printing import print_briefly

_NOT_IN_TABLES = ("first_updates", "second_updates", "first_line", "second_line", "last_subject")


@click.command("routine-coupling")
@click.argument("files", nargs=-1, metavar="[FILE [OTHER]]")
@click.option("--across", is_flag=True, help="Keep only pairs in different files.")
@click.option(
    "--min-shared",
    type=click.IntRange(1),
    metavar="N",
    help="The fewest updates that changed both.  [default: 3, with FILE 2, with OTHER 1]",
)
@depth_option
@across_option
@all_files_option
@scope_options
@top_option
@log_option
@format_option
@warehouse_option
def routine_coupling(output_format: str, warehouse: Path | None, **options: Any) -> None:
    """Routines and types that change together, followed through moves and renames.

    FILE is a file, a folder or a component. With OTHER, the rows say why those two are coupled.
    """
    print_briefly("routine-coupling", warehouse, output_format, _NOT_IN_TABLES, **options)
