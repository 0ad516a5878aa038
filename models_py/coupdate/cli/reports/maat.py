"""`coupdate report coupling`, `soc` and `revisions`, with code-maat's options and columns."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from coupdate.api.reports import Thresholds
from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import log_option, scope_options
from coupdate.cli.reports.printing import print_report

F = TypeVar("F", bound=Callable[..., Any])


def _threshold(short: str, name: str, text: str) -> Callable[[F], F]:
    default = getattr(Thresholds, name.replace("-", "_"))
    number = click.IntRange(0, 1_000_000_000)
    return click.option(short, f"--{name}", type=number, default=default, show_default=True, metavar="N", help=text)


def _common(command: F) -> F:
    rows = click.option("-r", "--rows", type=click.IntRange(1), metavar="N", help="Print only the first N rows.")
    return scope_options(log_option(rows(format_option(warehouse_option(command)))))


@click.command("coupling")
@_threshold("-n", "min-revs", "The least mean of the two files' revisions.")
@_threshold("-m", "min-shared-revs", "The fewest updates that changed both files.")
@_threshold("-i", "min-coupling", "The lowest degree, in percent.")
@_threshold("-x", "max-coupling", "The highest degree, in percent.")
@_threshold("-s", "max-changeset-size", "Leave out updates of more files than this.")
@click.option("--verbose-results", is_flag=True, help="Add each file's revisions, and those that they share.")
@_common
def coupling(
    logs: tuple[Path, ...],
    rows: int | None,
    output_format: str,
    warehouse: Path | None,
    verbose_results: bool,
    **options: Any,
) -> None:
    """Pairs of files that change together, as code-maat counts them."""
    print_report("coupling", warehouse, output_format, logs=logs, top=rows, verbose=verbose_results, **options)


@click.command("soc")
@_threshold("-n", "min-revs", "Keep the sums above this.")
@_common
def soc(logs: tuple[Path, ...], rows: int | None, output_format: str, warehouse: Path | None, **options: Any) -> None:
    """Sum of coupling: how many other files changed with each file, over all its updates."""
    print_report("soc", warehouse, output_format, logs=logs, top=rows, **options)


@click.command("revisions")
@_common
def revisions(
    logs: tuple[Path, ...], rows: int | None, output_format: str, warehouse: Path | None, **scope: Any
) -> None:
    """How many updates changed each file."""
    print_report("revisions", warehouse, output_format, logs=logs, top=rows, **scope)
