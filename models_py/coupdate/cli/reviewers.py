"""`coupdate reviewers`."""

from pathlib import Path

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.progress import note, printable


@click.command("reviewers")
@click.argument("files", metavar="[FILE[:LINE]]...", nargs=-1, type=click.Path(readable=False))
@click.option("--staged", is_flag=True, help="Read the change from git, as far as it is staged.")
@click.option("--base", metavar="REV", help="Read the change from git, since this branch left REV.")
@click.option("--without", multiple=True, metavar="NAME", help="Leave out this name or address too. Repeatable.")
@click.option("--top", type=click.IntRange(min=1), default=5, metavar="N", help="How many people.  [default: 5]")
@format_option
@warehouse_option
def command(
    files: tuple[str, ...],
    staged: bool,
    base: str | None,
    without: tuple[str, ...],
    top: int,
    output_format: str,
    warehouse: Path | None,
) -> None:
    """Rank the people who know the code that a change touches.

    With nothing given, the change is what this branch has committed, and what is in the working tree. Bots and the
    change's own authors are left out.
    """
    from coupdate.api import Codebase
    from coupdate.cli.output import print_rows, print_text

    found = Codebase(warehouse=warehouse).reviewers(files, staged=staged, base=base, without=without, top=top)
    if output_format != "table":
        print_rows(found.rows, output_format, found.columns)
    else:
        for row in found.rows:
            address = f" <{row['email']}>" if row["email"] else ""
            lines = [f"{row['score']:4.0%}   {row['reviewer']}{address}, last commit {row['last_commit']}"]
            print_text("\n".join(map(printable, lines + [f"         {reason}" for reason in row["reasons"]])))
    for line in found.notes:
        note(line)
