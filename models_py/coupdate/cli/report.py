"""`coupdate report`."""

import click

from coupdate.cli.lazy import LazyGroup

REPORTS = {
    "coupling": "reports.maat:coupling",
    "soc": "reports.maat:soc",
    "revisions": "reports.maat:revisions",
    "group-sizes": "reports.group_sizes:group_sizes",
    "subsystems": "reports.subsystems:subsystems",
    "hotspots": "reports.hotspots:hotspots",
    "stale-diagrams": "reports.stale_diagrams:stale_diagrams",
}


@click.group("report", cls=LazyGroup, lazy=REPORTS)
def command() -> None:
    """Print a report, building what it needs."""
