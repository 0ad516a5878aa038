"""code-maat's analyses as `coupdate report NAME`, with its options and columns."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from coupdate.api.reports import MAAT_FORMATS, MAX_PERIOD, Thresholds
from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.report import ANALYSES
from coupdate.cli.reports.options import ACROSS_HELP, grouping_options, log_option, scope_options
from coupdate.cli.reports.printing import print_report
from coupdate.progress import note

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _threshold(short: str, name: str, text: str) -> tuple[list[str], dict[str, Any]]:
    default = getattr(Thresholds, name.replace("-", "_"))
    number = click.IntRange(0, 1_000_000_000)
    return [short, f"--{name}"], {
        "type": number,
        "default": default,
        "show_default": True,
        "metavar": "N",
        "help": text,
    }


# code-maat takes every option with every analysis, and its users' scripts rely on that.
_OWN: dict[str, tuple[list[str], dict[str, Any]]] = {
    "min_revs": _threshold("-n", "min-revs", "The least mean of a pair's revisions. For soc, keep the sums above it."),
    "min_shared_revs": _threshold("-m", "min-shared-revs", "The fewest updates that changed both files."),
    "min_coupling": _threshold("-i", "min-coupling", "The lowest degree, in percent."),
    "max_coupling": _threshold("-x", "max-coupling", "The highest degree, in percent."),
    "max_changeset_size": _threshold("-s", "max-changeset-size", "Leave out updates of more files than this."),
    "verbose": (["--verbose-results"], {"is_flag": True, "help": "Add each file's revisions, and the shared ones."}),
    "count_repeats": (
        ["--count-repeats/--count-once"],
        {"default": None, "help": "With -t, whether each change of a file counts towards -s.  [default: with -t 1]"},
    ),
    "across_repositories": (["--across-repositories"], {"is_flag": True, "help": ACROSS_HELP}),
    "expression_to_match": (["-e", "--expression-to-match"], {"metavar": "REGEX", "help": "What to find in messages."}),
    "age_time_now": (["-d", "--age-time-now"], {"metavar": "YYYY-MM-DD", "help": "Count ages until this day."}),
}
_USED = {
    "coupling": [*_OWN][:8],
    "soc": ["min_revs"],
    "messages": ["expression_to_match"],
    "age": ["age_time_now"],
}
_SHARED: list[Decorator] = [
    click.option(
        "-t",
        "--temporal-period",
        type=click.IntRange(1, MAX_PERIOD),
        metavar="DAYS",
        help="Count all commits in a rolling period of so many days as one.",
    ),
    grouping_options,
    scope_options,
    log_option,
    click.option("-c", "--version-control", type=click.Choice(MAAT_FORMATS), help="Refuse a log of any other format."),
    click.option("--input-encoding", metavar="NAME", help="The log's encoding.  [default: found from its bytes]"),
    click.option("-r", "--rows", "top", type=click.IntRange(0), metavar="N", help="Print only the first N rows."),
    click.option(
        "-o",
        "--outfile",
        type=click.Path(dir_okay=False, writable=True, path_type=Path),
        help="Write to this file, as CSV unless --format is given.",
    ),
    format_option,
    warehouse_option,
]


def _run(output_format: str, warehouse: Path | None, outfile: Path | None, analysis: str = "", **options: Any) -> None:
    context = click.get_current_context()
    name = analysis or context.command.name or ""
    given = {option for option in context.params if context.get_parameter_source(option) != ParameterSource.DEFAULT}
    unused = _OWN.keys() - _USED.get(name, [])
    for option in sorted(unused & given):
        note(f"{_OWN[option][0][-1]} has no effect on {name}.")
    inputs = [*options["logs"], *filter(None, [options["groups"], options["team_map"]])]
    if outfile and outfile.exists() and any(map(outfile.samefile, inputs)):
        raise click.UsageError(f"--outfile would overwrite {outfile}, which this report reads.")
    if (outfile or analysis) and "output_format" not in given:
        output_format = "csv"
    used = {option: value for option, value in options.items() if option not in unused and value is not None}
    print_report(name, warehouse, output_format, outfile=outfile, **used)


def _command(name: str, text: str, shown: list[str], *more: Decorator) -> click.Command:
    def run(**options: Any) -> None:  # click keeps a command's options on its function
        _run(**options)

    own = [click.option(*flags, option, hidden=option not in shown, **how) for option, (flags, how) in _OWN.items()]
    command: Callable[..., None] = run
    decorators: list[Decorator] = [*more, *own, *_SHARED]
    for decorate in reversed(decorators):
        command = decorate(command)
    return click.command(name, help=text)(command)


def __getattr__(name: str) -> click.Command:
    """The command of an analysis, or `maat`, which takes code-maat's own command line."""
    if name == "maat":
        analysis = click.option("-a", "--analysis", type=click.Choice([*ANALYSES]), default="authors")
        return _command(name, "The analysis that -a names, or else authors, as CSV.", [*_OWN], analysis)
    if name not in ANALYSES:
        raise AttributeError(name)
    return _command(name, ANALYSES[name], _USED.get(name, []))
