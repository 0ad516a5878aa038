"""`coupdate experiment`."""

from datetime import datetime
from pathlib import Path

import click

from coupdate.cli.options import EXISTING_FILE, format_option, warehouse_option
from coupdate.progress import note

_DAY = click.DateTime(["%Y-%m-%d"])
_PLOT_FORMATS = (".png", ".svg", ".pdf")
_TABLE_COLUMNS = (
    *("experiment", "variant", "ratio", "trained_ratio", "protocol", "precision", "recall", "f_measure"),
    *("false_positive_rate", "distance", "not_relevant_precision", "not_relevant_recall", "error", "tree_size"),
    *("potentially_relevant_precision", "potentially_relevant_recall"),
)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--list", "show", flag_value="list", help="Name the experiments and the data that each needs.")
@click.option("--top-nodes", "show", flag_value="top-nodes", help="Print the attributes nearest the trees' roots.")
@click.option("--rules", "show", flag_value="rules", help="Print a classifier as rules; the first that holds decides.")
@click.option("--ratio", type=click.IntRange(1, 10**6), help="The class ratio for --rules.  [default: the highest]")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Save ROC plots as .png, .svg or .pdf.")
@click.option("--add", type=EXISTING_FILE, help="Keep and run your own table of experiments, a row each.")
@click.option("--since", type=_DAY, metavar="DAY", help="The first day studied.  [default: the first update]")
@click.option("--split", type=_DAY, metavar="DAY", help="The first test day.  [default: after 4/5 of the updates]")
@click.option("--until", type=_DAY, metavar="DAY", help="The last day studied.  [default: the last update]")
@click.option("--extension", "extensions", multiple=True, help="Study files of this type.  [default: source files]")
@click.option("--seed", type=int, help="Draws the hold-out and the samples.  [default: 0]")
@click.option("--stored", is_flag=True, help="Run nothing: show the last results, whatever they were run on.")
@warehouse_option
@format_option
def command(
    names: tuple[str, ...],
    show: str | None,
    ratio: int | None,
    plot: Path | None,
    add: Path | None,
    stored: bool,
    warehouse: Path | None,
    output_format: str,
    **study: object,
) -> None:
    """Run the co-update thesis's experiments, named by their numbers (by default 1 to 21).

    Each runs under the thesis's protocol and from earlier data only. Finished work is kept in the warehouse, so an
    interrupted run goes on where it stopped. The tree is a pruned entropy tree that stands in for C5.0.
    """
    from coupdate.api import Codebase
    from coupdate.cli.output import print_rows

    if plot and (plot.suffix.lower() not in _PLOT_FORMATS or not plot.parent.is_dir()):
        raise click.BadParameter(
            f"name a {', '.join(_PLOT_FORMATS)} file in a folder that exists.", param_hint="--plot"
        )
    if ratio and show != "rules":
        raise click.UsageError("--ratio goes with --rules.")
    experiments = Codebase(warehouse=warehouse).experiments
    if add:
        added = experiments.add(add)
        names = names or tuple(added)
    if show == "list":
        print_rows(experiments.listed(names), output_format)
        return
    if not stored:
        given = {name: value.date() if isinstance(value, datetime) else value for name, value in study.items()}
        settings = {name: value for name, value in given.items() if value not in (None, ())}
        names = tuple(experiments.run(names, **settings))
    if plot:
        experiments.plot(plot, names)
    if show == "rules":
        rows = experiments.rules(names, ratio)
    elif show == "top-nodes":
        rows = experiments.top_nodes(names)
    else:
        rows = experiments.results(names)
    if not rows:
        note("Nothing to show: the experiments have not run, or their learner has no rules or nodes.")
    columns = None
    if rows and output_format == "table":
        wanted = list(rows[0]) if show else _TABLE_COLUMNS
        columns = [name for name in wanted if any(row[name] not in (None, "") for row in rows)]
    print_rows(rows, output_format, columns)
