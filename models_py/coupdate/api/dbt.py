"""dbt on a codebase's warehouse: `Codebase.dbt`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coupdate.api.codebase import Codebase
from coupdate.pipeline import analyst, line_counts


@dataclass(frozen=True)
class Dbt:
    """Runs dbt, and registers an analyst's own project.

    >>> Codebase().dbt.run(["build", "--select", "relevant_pairs"])
    True
    """

    codebase: Codebase

    def run(self, args: Sequence[str]) -> bool:
        """Run dbt with these command-line `args`. False, with the warehouse unchanged, if a model or test failed."""
        from coupdate.pipeline.dbt import run_command

        store = self.codebase.opened()
        if line_counts.is_named_in(analyst.registered(store.folder, store.required_record()), args):
            line_counts.count_lines(store)
        return run_command(store, args)

    def start_project(self, folder: Path | str) -> bool:
        """Have every build run the project in `folder`. True if there was none, so that a starter was written."""
        if not self.codebase.warehouse.exists():
            self.codebase.build()
        # Neither this nor forgetting upgrades the warehouse, which would run the project that is being replaced.
        return analyst.start_project(self.codebase.warehouse, Path(folder))

    def forget_project(self) -> None:
        """Have builds run coupdate's own models alone."""
        analyst.forget_project(self.codebase.warehouse)
