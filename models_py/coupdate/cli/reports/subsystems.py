"""`coupdate report subsystems`."""

from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import across_option, log_option, scope_options


@click.command("subsystems")
@click.option("--hidden", is_flag=True, help="Print only the hidden coupling, a row for each pair.")
@across_option
@scope_options
@log_option
@format_option
@warehouse_option
def subsystems(hidden: bool, logs: tuple[Path, ...], output_format: str, warehouse: Path | None, **scope: Any) -> None:
    """Groups of files that change together, and coupling that the code does not show."""
    from coupdate.api import Codebase
    from coupdate.cli.output import print_rows, print_text

    report = Codebase(warehouse=warehouse).report("subsystems", logs=logs, hidden=hidden, **scope)
    if output_format != "table" or report.appendix is None:
        print_rows(report.rows, output_format, report.columns)
        return
    rows = [group | {"most central": group["members"][:3]} for group in report.rows]
    print_rows(rows, output_format, [*report.columns[:-2], "most central"])
    print_text("\nHidden coupling: strong pairs in different folders, of which neither names the other")
    print_rows(report.appendix.rows, output_format, report.appendix.columns)
