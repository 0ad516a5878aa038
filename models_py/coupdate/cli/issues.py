"""`coupdate issues`."""

import click

from coupdate.cli.lazy import LazyGroup

COMMANDS = {"list": "issues_list:command", "classify": "issues_types:classify", "evaluate": "issues_types:evaluate"}


@click.group("issues", cls=LazyGroup, lazy=COMMANDS)
def command() -> None:
    """List issues, and tell real bugs from the rest."""
