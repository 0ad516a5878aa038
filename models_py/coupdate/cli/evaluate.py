"""`coupdate evaluate`."""

from pathlib import Path

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.progress import note


@click.command("evaluate")
@click.option(
    "--changes",
    type=click.IntRange(min=0),
    default=60,
    show_default=True,
    metavar="N",
    help="On how many changes to measure lines and warnings; each takes a second or two. 0 measures only files.",
)
@format_option
@warehouse_option
def command(changes: int, output_format: str, warehouse: Path | None) -> None:
    """Replay the latest commits: how far can I trust it here?

    The model and the plain formulas are asked about each commit, knowing only what came before it.
    """
    from coupdate.api import Codebase
    from coupdate.api.evaluation import COLUMNS, LINE_TASKS, WARNING_TASKS, by_task
    from coupdate.cli.output import print_rows

    rows = Codebase(warehouse=warehouse).evaluate(changes=changes)
    if output_format != "table":
        print_rows(rows, output_format, COLUMNS)
        return
    note("\nFiles, by mean average precision of the top 20 (1 means that the right files always came first):")
    print_rows(by_task(rows), output_format)
    if warnings := [row for row in rows if row["task"] == "check"]:
        note("\nForgotten files caught, and complete changes warned about:")
        print_rows(warnings, output_format, ("task", "method", "questions", "caught", "false_alarms"))
    if places := by_task(rows, LINE_TASKS):
        note("\nLines, by the same measure. One within ten lines of a missing edit is right:")
        print_rows(places, output_format)
    if warnings := [row | {"level": WARNING_TASKS[row["task"]]} for row in rows if row["task"] in WARNING_TASKS]:
        note("\nOne forgotten edit whose line `check` names, and complete changes that it warns about:")
        print_rows(warnings, output_format, ("level", "method", "questions", "caught", "false_alarms"))
