"""`coupdate report hotspots` and `fixes`."""

from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import (
    across_option,
    all_files_option,
    depth_option,
    evidence_options,
    log_option,
    scope_options,
    top_option,
)
from coupdate.cli.reports.printing import print_briefly

_NOT_IN_TABLES = ("evidence", "covered_updates", "author", "files")


@click.command("hotspots")
@click.argument("files", nargs=-1, metavar="[FILE]")
@click.option("--pairs", is_flag=True, help="Rank pairs of files that were fixed together.")
@click.option("--routines", is_flag=True, help="Rank routines.")
@across_option
@depth_option
@all_files_option
@evidence_options
@scope_options
@top_option
@log_option
@format_option
@warehouse_option
def hotspots(output_format: str, warehouse: Path | None, **options: Any) -> None:
    """Files, pairs or routines, by the bug fixes that touched them.

    FILE keeps those in one file, folder or component. `coupdate report fixes FILE` lists the bugs behind a row.
    """
    row = "FILE OTHER" if options["pairs"] else "FILE --routine NAME" if options["routines"] else "FILE"
    same = [f" --{name}" for name in ("by", "since", "until", "evidence", "depth") if options[name] not in (None, ())]
    hint = f"For the fixes behind a row: coupdate report fixes {row}" + (
        f", with the same{','.join(same)}" if same else ""
    )
    print_briefly("hotspots", warehouse, output_format, _NOT_IN_TABLES, hint, **options)


@click.command("fixes")
@click.argument("files", nargs=-1, metavar="[FILE [OTHER]]")
@click.option("--routine", metavar="NAME", help="Keep the fixes that changed this routine.")
@depth_option
@evidence_options
@scope_options
@top_option
@log_option
@format_option
@warehouse_option
def fixes(output_format: str, warehouse: Path | None, **options: Any) -> None:
    """The bug fixes behind a hotspot, latest first.

    FILE is a file, a folder or a component. With OTHER, a fix must have changed both.
    """
    print_briefly("fixes", warehouse, output_format, _NOT_IN_TABLES, **options)
