"""`coupdate dismiss`."""

from pathlib import Path

import click

from coupdate.cli.options import warehouse_option
from coupdate.progress import note


@click.command("dismiss")
@click.argument("warnings", metavar="FILE[:LINE]...", nargs=-1, required=True)
@click.option("--staged", is_flag=True, help="As it was given to `check`.")
@click.option("--base", metavar="REV", help="As it was given to `check`.")
@warehouse_option
def command(warnings: tuple[str, ...], staged: bool, base: str | None, warehouse: Path | None) -> None:
    """Turn off a wrong warning of `check`, for good.

    Name it as `check` prints it. It is added to coupdate.toml, which you can commit for your team.
    """
    from coupdate.api import Codebase

    for one in Codebase(warehouse=warehouse).dismiss(warnings, staged=staged, base=base):
        what = f"`{one.text}` in {one.path}" if one.text else one.path
        note(f"No more warnings about {what} {f'over `{one.name}`' if one.name else f'when {one.when} changes'}.")
    note("This is saved in coupdate.toml. Commit it to share it, or delete the entry to undo it.")
