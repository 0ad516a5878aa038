"""`coupdate suggest`."""

from pathlib import Path
from typing import BinaryIO

import click

from coupdate.cli.options import warehouse_option
from coupdate.progress import note

_FORMATS = click.Choice(["table", "json", "csv", "markdown"], case_sensitive=False)


@click.command("suggest")
@click.argument("files", metavar="[FILE[:LINE]]...", nargs=-1, type=click.Path(readable=False))
@click.option("--symbol", "symbols", multiple=True, metavar="NAME", help="A routine, type or constant that changes.")
@click.option("--diff", type=click.File("rb"), metavar="FILE|-", help="The edit so far, as a unified diff.")
@click.option("--staged", is_flag=True, help="Read the change from git, as far as it is staged.")
@click.option("--base", metavar="REV", help="Read the change from git, since this branch left REV.")
@click.option("--about", metavar="TEXT", help="What the change is for: your own words, or an issue's text.")
@click.option("--issue", metavar="ID", help="An imported issue that describes the change.")
@click.option("--batch", type=click.File("rb"), metavar="FILE|-", help="Answer each line of JSON with a line of JSON.")
@click.option("--places", is_flag=True, help="Rank lines in a batch too, which takes much longer.")
@click.option(
    "--top", type=click.IntRange(min=1), default=10, metavar="N", help="How many of each, up to 100.  [default: 10]"
)
@click.option("--format", "output_format", type=_FORMATS, default="table", show_default=True, help="How to print them.")
@warehouse_option
def command(
    files: tuple[str, ...],
    symbols: tuple[str, ...],
    diff: BinaryIO | None,
    staged: bool,
    base: str | None,
    about: str | None,
    issue: str | None,
    batch: BinaryIO | None,
    places: bool,
    top: int,
    output_format: str,
    warehouse: Path | None,
) -> None:
    """Rank the other files and lines that a change will probably need.

    With nothing given, the change is what this branch has committed, and what is in the working tree.

    Warnings come first, marked `broken` or `likely`. The percentage of each other file and line is its chance if the
    change is not finished.
    """
    from coupdate.api import Codebase
    from coupdate.api.questions import read_groups, read_text
    from coupdate.cli.output import print_text
    from coupdate.cli.suggestions import as_data, print_answer
    from coupdate.rows import to_json

    if batch:
        if files or symbols or diff or about or issue or staged or base is not None:
            raise click.UsageError("--batch takes its questions from the file alone.")
        with Codebase(warehouse=warehouse) as codebase:
            for group in read_groups(batch):
                for answer in codebase.suggest_many(group, top=top, places=places):
                    for text in answer.notes:
                        note(text)
                    print_text(to_json(as_data(answer, is_check=False)))
        return
    if diff and (staged or base is not None):
        raise click.UsageError("Give either --diff, or --staged or --base to read one from git.")
    answer = Codebase(warehouse=warehouse).suggest(
        files,
        symbols=symbols,
        diff=read_text(diff) if diff else None,
        about=about,
        issue=issue,
        staged=staged,
        base=base,
        top=top,
    )
    has_edits = diff or staged or base is not None or not (files or symbols or issue or (about or "").strip())
    print_answer(answer, output_format, "edit" if has_edits else "files" if files or symbols else "description")
