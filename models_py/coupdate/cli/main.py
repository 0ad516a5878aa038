"""The `coupdate` command."""

import errno
from typing import Any

import click

from coupdate.cli.lazy import LazyGroup
from coupdate.errors import CoupdateError
from coupdate.progress import note

COMMANDS = {
    "suggest": "suggest:command",
    "check": "check:command",
    "dismiss": "dismiss:command",
    "reviewers": "reviewers:command",
    "mcp": "mcp:command",
    "build": "build:command",
    "report": "report:command",
    "evaluate": "evaluate:command",
    "issues": "issues:command",
    "diagrams": "diagrams:command",
    "experiment": "experiment:command",
    "imports": "imports:command",
    "validate": "validate:command",
    "sql": "sql:command",
    "dbt": "dbt:command",
    "init-dbt": "dbt:init_command",
    "app": "app:command",
}


class _Main(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CoupdateError, OSError) as error:
            if isinstance(error, OSError) and error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has left
            note(f"Error: {error}")
            ctx.exit(2)


@click.group(cls=_Main, lazy=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="coupdate")
def main() -> None:
    """I am changing this: what else must change?

    Start with `coupdate suggest FILE` in any git repository.
    """
