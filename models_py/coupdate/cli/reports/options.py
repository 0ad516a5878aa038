"""The options that reports share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from coupdate.cli.options import EXISTING_FILE

log_option = click.option(
    "-l",
    "--log",
    "logs",
    type=EXISTING_FILE,
    multiple=True,
    help="Report on this update log alone, not on a repository or warehouse. Repeatable.",
)

F = TypeVar("F", bound=Callable[..., Any])


def period_options(command: F) -> F:
    """Gives the command `since` and `until`, to pass on to the report."""
    since = click.option(
        "--since", metavar="WHEN", help='The first day that counts: 2024-03-15, 2024-03, 2024-Q1, 2024, "1 year ago".'
    )
    return since(click.option("--until", metavar="WHEN", help="The last day that counts.")(command))


def scope_options(command: F) -> F:
    """Gives the command `since`, `until` and `by`, to pass on to the report."""
    by = click.option(
        "--by",
        type=click.Choice(["component", "folder", "team"], case_sensitive=False),
        multiple=True,
        help="Group by folder, or by the components or teams of coupdate.toml.",
    )
    return period_options(by(command))
