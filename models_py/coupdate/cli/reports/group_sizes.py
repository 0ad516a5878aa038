"""`coupdate report group-sizes`."""

from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import log_option, scope_options
from coupdate.cli.reports.printing import print_report


@click.command("group-sizes")
@scope_options
@log_option
@format_option
@warehouse_option
def group_sizes(logs: tuple[Path, ...], output_format: str, warehouse: Path | None, **scope: Any) -> None:
    """How many files an update changes."""
    print_report("group-sizes", warehouse, output_format, logs=logs, **scope)
