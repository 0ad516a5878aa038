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
        type=click.Choice(["component", "folder", "repository", "team"], case_sensitive=False),
        multiple=True,
        help="Group by folder or repository, or by the components or teams of coupdate.toml.",
    )
    return period_options(by(command))


def grouping_options(command: F) -> F:
    """Gives the command `groups` and `team_map`, code-maat's two files, to pass on to the report."""
    groups = click.option(
        "-g",
        "--group",
        "groups",
        type=EXISTING_FILE,
        help="Group files by its lines: `folder => Name`, `^regex$ => Name`.",
    )
    teams = click.option(
        "-p", "--team-map-file", "team_map", type=EXISTING_FILE, help="Group people by its columns author and team."
    )
    return groups(teams(command))


def evidence_options(command: F) -> F:
    """Gives the command `issues` and `evidence`, to pass on to a report that counts bug fixes."""
    issues = click.option("--issues", type=EXISTING_FILE, multiple=True, help="Import this export first. Repeatable.")
    evidence = click.option(
        "--evidence",
        type=click.Choice(["issues", "messages"], case_sensitive=False),
        help="What tells a bug fix.  [default: the imported issues, or else commit messages]",
    )
    return issues(evidence(command))


ACROSS_HELP = "Keep only the pairs that span two repositories."
across_option = click.option("--across-repositories", is_flag=True, help=ACROSS_HELP)
top_option = click.option("--top", type=click.IntRange(1, 1_000_000_000), metavar="N", help="Print only N rows.")
all_files_option = click.option(
    "--all-files", is_flag=True, help="Count tests, documents, build files and generated or vendored code too."
)
depth_option = click.option(
    "--depth",
    type=click.IntRange(0, 1_000_000_000),
    metavar="N",
    help="Read routines in the latest N updates; 0 for all.  [default: 1000, or with --since all]",
)
