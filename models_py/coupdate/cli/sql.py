"""`coupdate sql`."""

from pathlib import Path

import click

from coupdate.cli.options import format_option, warehouse_option


@click.command("sql")
@click.argument("query")
@format_option
@warehouse_option
def command(query: str, output_format: str, warehouse: Path | None) -> None:
    """Run a read-only query. Marts need no schema.

    Example: coupdate sql "select * from relevant_pairs order by updates desc limit 10"
    """
    from coupdate.cli.output import print_rows
    from coupdate.warehouse.query import run_query
    from coupdate.warehouse.store import Warehouse

    columns, rows = run_query(Warehouse.locate(warehouse), query)
    print_rows(rows, output_format, columns)
