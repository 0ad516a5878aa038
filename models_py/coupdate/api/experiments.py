"""The co-update thesis's experiments on a codebase: `Codebase.experiments`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coupdate.api.codebase import Codebase
from coupdate.study import catalogue, results
from coupdate.study.catalogue import label_of as label_of
from coupdate.study.protocols import PROTOCOLS as PROTOCOLS
from coupdate.study.results import DATA_HINTS as DATA_HINTS
from coupdate.study.results import Rows
from coupdate.study.results import ratio_text as ratio_text
from coupdate.warehouse.store import Warehouse


@dataclass(frozen=True)
class Experiments:
    """Runs experiments, and reads what they found.

    >>> experiments = Codebase().experiments
    >>> experiments.results(experiments.run(["3", "14"], seed=1))

    Everywhere, `names` are experiments' numbers or the names of added ones. Without any, all are meant.
    """

    codebase: Codebase

    def listed(self, names: Sequence[str] = ()) -> Rows:
        """The experiments, what data each needs, which of that is missing, and whether it has results."""
        return [row for row in results.experiments(self._knowing(names)) if not names or row["experiment"] in names]

    def add(self, table: Path | str) -> list[str]:
        """Keep the experiments in the file `table`, in place of earlier ones of the same names, and give the names."""
        return catalogue.add(self.codebase.opened(), Path(table))

    def run(self, names: Sequence[str] = (), **settings: object) -> list[str]:
        """Run the named experiments, or those of 1 to 21 that there is data for, and give their names.

        `settings` replace those of `[study]` in coupdate.toml. Finished work is kept, and is not done again.
        """
        from coupdate.pipeline.for_study import StudyBuilder
        from coupdate.study.running import run

        return run(StudyBuilder(self._built(names)), names, **settings)

    def results(self, names: Sequence[str] = ()) -> Rows:
        """The stored measures, a row for each experiment, class ratio and protocol."""
        return results.results(self._built(names), names)

    def setups(self) -> Rows:
        """Each stored run's period (`since`, `split`, `until`) and file `extensions`, the latest run last."""
        return results.setups(self._built(()))

    def top_nodes(self, names: Sequence[str] = ()) -> Rows:
        """The attributes nearest the roots of the stored trees."""
        return results.top_nodes(self._built(names), names)

    def rules(self, names: Sequence[str] = (), ratio: int | None = None) -> Rows:
        """The classifier of the class `ratio`, by default the highest, as rules. The first that holds decides."""
        return results.rules(self._built(names), names, ratio)

    def plot(self, file: Path | str, names: Sequence[str] = ()) -> None:
        """Save ROC plots of the stored results as `file`, a .png, .svg or .pdf."""
        from coupdate.study.plots import save_roc_plot

        save_roc_plot(self.results(names), Path(file))

    def _knowing(self, names: Sequence[str]) -> Warehouse:
        """The warehouse, once it is clear that the names are those of experiments."""
        warehouse = self.codebase.opened()
        catalogue.select(catalogue.load(warehouse), names)
        return warehouse

    def _built(self, names: Sequence[str]) -> Warehouse:
        warehouse = self._knowing(names)
        warehouse.require()
        return warehouse
