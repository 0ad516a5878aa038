"""`coupdate check`."""

from pathlib import Path

import click

from coupdate.cli.options import warehouse_option

_FORMATS = click.Choice(["table", "json", "csv", "markdown", "sarif", "github"], case_sensitive=False)


@click.command("check")
@click.option("--staged", is_flag=True, help="Check what is staged, not the working tree.")
@click.option("--base", metavar="REV", help="Check everything since this branch left REV.  [default: its own base]")
@click.option("--top", type=click.IntRange(min=1), default=100, metavar="N", help="How many warnings at most.")
@click.option("--fail", is_flag=True, help="Exit with status 1 when there is any warning.")
@click.option(
    "--fail-on",
    type=click.Choice(["broken", "likely"], case_sensitive=False),
    help="Exit with status 1 when there is a warning at least this sure.",
)
@click.option("--format", "output_format", type=_FORMATS, default="table", show_default=True, help="How to print them.")
@warehouse_option
def command(
    staged: bool,
    base: str | None,
    top: int,
    fail: bool,
    fail_on: str | None,
    output_format: str,
    warehouse: Path | None,
) -> None:
    """Name the lines that a change breaks, and what it probably forgot.

    The change is what this branch has committed, and what is in the working tree.
    """
    from coupdate.api import Codebase
    from coupdate.cli.suggestions import print_answer

    answer = Codebase(warehouse=warehouse).check(staged=staged, base=base, top=top)
    print_answer(answer, output_format, "check")
    levels = {one.level for one in answer.suggestions} | {one.level for one in answer.places}
    if (levels and (fail or fail_on == "likely")) or (fail_on and "broken" in levels):
        raise SystemExit(1)
