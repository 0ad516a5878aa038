"""A codebase's issues: `Codebase.issues`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.api.codebase import Codebase
from coupdate.api.location import Files
from coupdate.issues import MISLABELS as MISLABELS
from coupdate.issues.study.methods import METHODS as METHODS
from coupdate.issues.study.methods import TABLES as TABLES
from coupdate.progress import note, working

if TYPE_CHECKING:
    import polars as pl

    from coupdate.issues.labels import Seed
    from coupdate.reports.report import Report
    from coupdate.settings import Settings


@dataclass(frozen=True)
class Issues:
    """Lists issues, and tells real bugs from the rest.

    >>> Codebase().issues.classify("issues.csv").filter(type="bug")["title"]
    """

    codebase: Codebase

    def listed(self) -> Report:
        """The issues in the warehouse, as their trackers gave them."""
        from coupdate.issues.tracked import LIST_COLUMNS, NO_ISSUES, list_issues
        from coupdate.reports.report import Report

        with self.codebase.opened().read() as con:
            rows = list_issues(con)
        return Report(LIST_COLUMNS, rows) if rows else Report(LIST_COLUMNS, [], NO_ISSUES, [NO_ISSUES])

    def find(self, name: str) -> str:
        """The key of the issue that is meant by `12`, `#12`, `PROJ-12`, `tracker#12` or its address."""
        from coupdate.issues.tracked import find_issue

        with self.codebase.opened().read() as con:
            return find_issue(con, name).issue_key

    def are_classified(self) -> bool:
        """Whether a build has classified any issue."""
        from coupdate.issues.stored import has_issues

        return has_issues(self.codebase.opened())

    def classified(self) -> pl.DataFrame:
        """The mart `issue_predictions`: what the last build made of each issue."""
        from coupdate.issues.stored import predictions

        return predictions(self.codebase.opened())

    def doubt(self) -> str | None:
        """A warning, if the last build had to guess a tracker's bugs because it knew none of its types as a bug."""
        from coupdate.issues.stored import unknown_types

        return unknown_types(self.codebase.opened())

    def classify(
        self, file: Path | str | None = None, *, train: Path | str | None = None, labels: Path | str | None = None
    ) -> pl.DataFrame:
        """Each issue's type and bug probability, and its tracker's `bug_share`. With no argument, the last build's.

        `file` is an export to classify in place of the warehouse's issues, and `train` one whose labels to learn
        from. `labels` is a table of `label` and `type` that replaces the seed `issue_labels`.
        """
        if not (file or train or labels):
            from coupdate.issues.share_note import share_note

            stored = self.classified()
            for line in filter(None, [self.doubt(), share_note(stored)]):
                note(line)
            return stored

        from coupdate.issues.classify import classify

        settings, seed = self._context(labels)
        issues = self._labelled(file, settings, seed)
        examples = self._labelled(train, settings, seed) if train else None
        with working("Classifying issues"):
            found = classify(issues, settings.issues, examples)
        note("\n".join(found.notes))
        return found.predictions

    @staticmethod
    def likely_mislabelled(classified: pl.DataFrame, direction: str | None = None) -> pl.DataFrame:
        """The rows of `classify` whose label is likely wrong, surest first. `words` and `sentence` say why.

        `direction` keeps one of `MISLABELS`: "false-bug" is labelled a bug but is none, and "missed-bug" the reverse.
        """
        from coupdate.issues.doubts import likely_mislabelled

        return likely_mislabelled(classified, direction)

    def sentences(self, issue_key: str) -> list[dict[str, Any]]:
        """The sentences of the issue with this key, title first, each with its `leaning` towards a bug."""
        from coupdate.issues.stored import sentences

        return sentences(self.codebase.opened(), issue_key)

    def evaluate(
        self,
        files: Files = (),
        *,
        methods: Sequence[str] = (),
        noise: bool = True,
        labels: Path | str | None = None,
        jobs: int | None = None,
    ) -> Mapping[str, pl.DataFrame]:
        """Compare the classifiers, and give each of `TABLES` by name. `store_study` keeps them.

        `files` are labelled exports; without any, the warehouse's trackers are measured. `methods` are some of
        `METHODS`, by default all. `noise` adds the curve for flipped training labels. `labels` is as for `classify`.
        `jobs` is how many projects to measure at once.
        """
        from coupdate.issues.labels import unknown_types_note
        from coupdate.issues.study.run import projects_of, run_study

        settings, seed = self._context(labels)
        exports = [
            (file.name.split(".")[0] or file.name, self._labelled(file, settings, seed)) for file in map(Path, files)
        ] or [(own["tracker"][0], own) for own in self._labelled(None, settings, seed).partition_by("tracker")]
        for name, issues in exports:
            if doubt := unknown_types_note(issues):
                note(f"{name}: {doubt}")
        jobs = jobs or min(os.cpu_count() or 1, 4)
        study = run_study(projects_of(exports), settings.issues, methods or METHODS, noise=noise, jobs=jobs)
        for line in study.notes:
            note(line)
        return study.tables

    def store_study(self, tables: Mapping[str, pl.DataFrame]) -> bool:
        """Keep the `tables` of `evaluate` for the app. False if there is no warehouse, and none was named."""
        from coupdate.issues.study.results import store_study

        if not (self.codebase.named_folder or self.codebase.warehouse.exists()):
            return False
        store_study(self.codebase.opened(), tables)
        return True

    def stored_study(self) -> dict[str, pl.DataFrame]:
        """The tables of the latest study that was stored. All are empty before the first."""
        from coupdate.issues.study.results import stored_study

        return stored_study(self.codebase.opened())

    def _context(self, labels: Path | str | None) -> tuple[Settings, Seed]:
        from coupdate.issues.labels import read_seed
        from coupdate.issues.stored import label_seed

        warehouse = self.codebase.opened()
        settings = warehouse.settings()
        return settings, read_seed(Path(labels), settings.imports) if labels else label_seed(warehouse)

    def _labelled(self, export: Path | str | None, settings: Settings, seed: Seed) -> pl.DataFrame:
        """An export's issues, or else the warehouse's."""
        from coupdate.issues.classify import read_labelled
        from coupdate.issues.stored import labelled_issues

        return read_labelled(Path(export), settings, seed) if export else labelled_issues(self.codebase.opened(), seed)
