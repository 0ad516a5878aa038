"""`coupdate report trends`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from coupdate.cli.options import format_option, warehouse_option
from coupdate.cli.reports.options import (
    across_option,
    all_files_option,
    evidence_options,
    log_option,
    scope_options,
    top_option,
)

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 24


@click.command("trends")
@click.argument("files", nargs=-1, metavar="[FILE [OTHER]]")
@click.option("--pairs", is_flag=True, help="Follow pairs that change together.")
@click.option("--quarters", is_flag=True, help="Print a row for each quarter, as FILE does.")
@all_files_option
@evidence_options
@across_option
@scope_options
@top_option
@log_option
@format_option
@warehouse_option
def trends(output_format: str, warehouse: Path | None, **options: Any) -> None:
    """What is getting more coupled, or more often fixed. By default over the latest twelve quarters.

    FILE is a file, a folder or a component, and with OTHER a pair, to follow by quarter.
    """
    from coupdate.api import Codebase
    from coupdate.cli.output import print_rows, print_text
    from coupdate.cli.reports.printing import with_short_paths
    from coupdate.progress import note

    report = Codebase(warehouse=warehouse).report("trends", **options)
    if output_format != "table" or not report.rows:
        print_rows(report.rows, output_format, report.columns)
    elif report.appendix is None:
        print_rows(with_short_paths([*map(_at_a_glance, report.rows)]), output_format)
    else:
        print_rows(with_short_paths(report.rows), output_format, report.columns)
        if len(report.appendix.rows) == 1:
            print_text("")
            print_rows(with_short_paths([*map(_at_a_glance, report.appendix.rows)]), output_format)
    for line in report.notes:
        note(line)


def _at_a_glance(row: dict[str, Any]) -> dict[str, Any]:
    def change(measure: str, form: str) -> str:
        ends = (row[f"{measure}_{half}"] for half in ("before", "lately"))
        return " to ".join("-" if end is None else format(end, form) for end in ends)

    names = {column: value for column, value in row.items() if "_" not in column or column.startswith(("first", "sec"))}
    return names | {
        "coupling": change("coupling", ".0%" if len(names) > 2 else ".1f"),
        "coupling trend": row["coupling_trend"],
        "coupling by quarter": _bars(row["coupling_by_quarter"]),
        "fix share": change("fix", ".0%"),
        "fix trend": row["fix_trend"],
        "fixes by quarter": _bars(row["bug_fixes_by_quarter"]),
    }


def _bars(values: Sequence[float | None]) -> str:
    """The latest quarters. One without any is a dot."""
    values = values[-_MOST_BARS:]
    highest = max(value or 0 for value in values)
    return "".join(_BARS[round(value / highest * (len(_BARS) - 1))] if value else "·" for value in values)
