"""`coupdate report group-sizes`."""

from pathlib import Path

import click

from coupdate.cli.options import format_option, warehouse_option


@click.command("group-sizes")
@format_option
@warehouse_option
def group_sizes(output_format: str, warehouse: Path | None) -> None:
    """How many files an update changes."""
    from coupdate.cli.output import print_rows
    from coupdate.warehouse.build import build

    rows = build(warehouse=warehouse, only=["+group_sizes"]).rows("from group_sizes order by group_size")
    print_rows(rows, output_format, ["group_size", "updates", "share", "cumulative_share"])
