"""`coupdate report`."""

import click

from coupdate.cli.lazy import LazyGroup

# code-maat's, which one module makes.
ANALYSES = {
    "coupling": "Pairs of files that change together, as code-maat counts them.",
    "soc": "Sum of coupling: how many other files changed with each file.",
    "revisions": "How many updates changed each file.",
    "authors": "How many people changed each file.",
    "summary": "How many commits, files, changes and authors there are.",
    "age": "Months since each file last changed.",
    "messages": "How many of each file's commits match an expression.",
    "abs-churn": "Lines added and deleted on each day.",
    "author-churn": "Lines added and deleted by each author.",
    "entity-churn": "Lines added to and deleted from each file.",
    "entity-ownership": "Lines added and deleted by each author of each file.",
    "entity-effort": "Commits by each author of each file.",
    "main-dev": "Who added most lines to each file.",
    "main-dev-by-revs": "Who changed each file most often.",
    "refactoring-main-dev": "Who removed most lines from each file.",
    "fragmentation": "How each file's commits are spread over authors.",
    "communication": "Pairs of authors who change the same files.",
    "identity": "Every change, as the other analyses see it.",
}
REPORTS = {
    **{name: f"reports.maat:{name}" for name in ANALYSES},
    "owners": "reports.owners:owners",
    "group-sizes": "reports.group_sizes:group_sizes",
    "subsystems": "reports.subsystems:subsystems",
    "hotspots": "reports.hotspots:hotspots",
    "fixes": "reports.hotspots:fixes",
    "routine-coupling": "reports.routine_coupling:routine_coupling",
    "trends": "reports.trends:trends",
    "stale-diagrams": "reports.stale_diagrams:stale_diagrams",
}


class _Reports(LazyGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(REPORTS)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Options with no name before them are code-maat's command line."""
        is_maat = bool(args) and args[0].startswith("-") and args[0] not in ctx.help_option_names
        return super().parse_args(ctx, ["maat", *args] if is_maat else args)


@click.group("report", cls=_Reports, lazy={**REPORTS, "maat": "reports.maat:maat"})
def command() -> None:
    """Print a report, building what it needs.

    code-maat's own command line works too: coupdate report -l git.log -c git2 -a coupling
    """
