"""`coupdate build`."""

from pathlib import Path
from typing import Literal

import click

from coupdate.cli.options import EXISTING_FILE, warehouse_option
from coupdate.progress import note


@click.command("build")
@click.argument("repos", metavar="[REPO]...", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--log", "logs", type=EXISTING_FILE, multiple=True, help="Import an update log. Repeatable.")
@click.option("--issues", type=EXISTING_FILE, multiple=True, help="Import a tracker's export. Repeatable.")
@click.option(
    "--parse-db", type=click.Path(exists=True, path_type=Path), multiple=True, help="Import another parser's output."
)
@click.option("--views", type=EXISTING_FILE, multiple=True, help="Import a log of the files that people viewed.")
@click.option(
    "--engine",
    type=click.Choice(["duckdb", "spark"], case_sensitive=False),
    help="What derives the tables.  [default: duckdb]",
)
@click.option("--count-lines", is_flag=True, help="Fill in the lines of the mart `changes`, now and in later builds.")
@warehouse_option
def command(
    repos: tuple[Path, ...],
    logs: tuple[Path, ...],
    issues: tuple[Path, ...],
    parse_db: tuple[Path, ...],
    views: tuple[Path, ...],
    engine: Literal["duckdb", "spark"] | None,
    count_lines: bool,
    warehouse: Path | None,
) -> None:
    """Create or refresh the warehouse and its models.

    REPO defaults to the repository that the warehouse came from, or else the one around this folder.

    Several share the --warehouse, which then holds exactly those. Each path starts with its repository's name.
    """
    from coupdate.api import Codebase

    codebase = Codebase(repos, warehouse=warehouse)
    if not codebase.build(logs=logs, issues=issues, parse_db=parse_db, views=views, engine=engine):
        note("The warehouse is up to date.")
    if count_lines:
        codebase.count_lines()
