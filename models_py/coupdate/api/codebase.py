"""One object for a repository, its warehouse and its models.

Methods import what they need, so that a question does not wait for the builder to load, nor `--help` for DuckDB.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.api.location import Files, Location
from coupdate.progress import note, working

if TYPE_CHECKING:
    import polars as pl

    from coupdate.api.dbt import Dbt
    from coupdate.api.diagrams import Diagrams
    from coupdate.api.experiments import Experiments
    from coupdate.api.issues import Issues
    from coupdate.api.types import Answer, History, Question, Report, Validation, Warehouse
    from coupdate.pipeline.request import Request
    from coupdate.settings.check import Dismissal
    from coupdate.warehouse.database import Params
    from coupdate.warehouse.record import Engine


class Codebase(Location):
    """A repository and its warehouse.

    >>> flask = Codebase("~/src/flask")
    >>> flask.suggest(["src/flask/cli.py"], top=1).suggestions[0].path
    'CHANGES.rst'

    `repo` is any folder of the repository. By default it is the one that the warehouse came from, or else the one
    around the current folder. `warehouse` is a folder, by default `.coupdate` at the repository's root.

    A list names exactly the repositories that a `warehouse` should hold. With several, each path starts with its
    repository's name, and any one of them as the `repo` is the checkout from which questions are asked.
    """

    @property
    def issues(self) -> Issues:
        """Lists and classifies issues."""
        from coupdate.api.issues import Issues

        return Issues(self)

    @property
    def diagrams(self) -> Diagrams:
        """Finds UML diagrams among images."""
        from coupdate.api.diagrams import Diagrams

        return Diagrams(self)

    @property
    def experiments(self) -> Experiments:
        """Runs the thesis's experiments, and reads their results."""
        from coupdate.api.experiments import Experiments

        return Experiments(self)

    @property
    def dbt(self) -> Dbt:
        """Runs dbt on the warehouse, and registers an analyst's project."""
        from coupdate.api.dbt import Dbt

        return Dbt(self)

    def build(
        self,
        *,
        logs: Files = (),
        issues: Files = (),
        parse_db: Files = (),
        views: Files = (),
        revision: str = "HEAD",
        engine: Engine | None = None,
    ) -> bool:
        """Bring the warehouse up to date with `revision`, and import the exports. False if nothing was new.

        `logs` are update logs, `issues` trackers' exports, `parse_db` other parsers' output, and `views` logs of
        the files that people viewed. `engine` derives the tables. By default DuckDB does, unless they are up to date.
        """
        from coupdate.pipeline.request import Request

        return self.refresh(
            Request(
                logs=[*map(Path, logs)],
                issues=[*map(Path, issues)],
                parse_db=[*map(Path, parse_db)],
                views=[*map(Path, views)],
                revision=revision,
                engine=engine,
            )
        )

    def refresh(self, request: Request) -> bool:
        """A build that goes only as far as the request asks."""
        from coupdate.pipeline.build import refresh

        request = replace(request, repositories=self.listed)
        return refresh(self.warehouse, request, self._named_repository, is_named=self.named_folder is not None)

    def count_lines(self) -> None:
        """Fill in the lines of the mart `changes`. Reports and `sql` do so when they need them; builds keep it up."""
        from coupdate.pipeline.line_counts import count_lines

        count_lines(self.opened())

    def opened(self) -> Warehouse:
        """The warehouse, with today's tables if an earlier release made it. Nothing new is read into it."""
        if self._is_upgraded or not (record := self.warehouse.record()):
            return self.warehouse
        if record.is_outdated:
            from coupdate.pipeline.build import upgrade

            note("Upgrading the warehouse, which an earlier coupdate made.")
            upgrade(self.warehouse)
        self._is_upgraded = True
        return self.warehouse

    def suggest(
        self,
        files: Files = (),
        *,
        symbols: Sequence[str] = (),
        diff: str | None = None,
        about: str | None = None,
        issue: str | None = None,
        staged: bool = False,
        base: str | None = None,
        top: int = 10,
    ) -> Answer:
        """The other files and lines that a change probably needs, likeliest first. Builds the warehouse on first use.

        Give any of: `files` that you are changing, absolute or from the current folder or the repository's root,
        each with or without `:LINE`; the `symbols` that you are changing; a unified `diff`; what the change is `about`;
        the id of an imported `issue`. With none of them, or with `staged` or `base`, the change is read from git as
        `check` reads it.
        """
        from coupdate.api import asking

        diff = self.diff_from_root(diff)
        return asking.suggest(
            self, files, symbols=symbols, diff=diff, about=about, issue=issue, staged=staged, base=base, top=top
        )

    def diff_from_root(self, diff: str | None) -> str | None:
        """A diff with its paths from the root, wherever it was made."""
        from coupdate.ranking.answering.diff_paths import DiffPaths
        from coupdate.ranking.answering.question import Question

        return DiffPaths(self.root, self._start, self._is_in_another).from_root(Question(diff=diff)).diff

    def _is_in_another(self, path: str) -> bool:
        return bool((joint := self.joint_workspace()) and joint.elsewhere(path))

    def suggest_many(self, questions: Iterable[Question], *, top: int = 10, places: bool = False) -> Iterator[Answer]:
        """An answer for each question, in order. Paths start from the root.

        It ranks only files, which is much quicker. With `places`, each answer is that of `suggest`.
        """
        from coupdate.api import asking
        from coupdate.ranking.answering.diff_paths import DiffPaths

        paths = DiffPaths(self.root, self._start, self._is_in_another)
        yield from (asking.suggest_each if places else asking.suggest_many)(
            self, paths.each_from_root(questions), top=top
        )
        if paths.fault:
            raise paths.fault

    def check(self, *, staged: bool = False, base: str | None = None, top: int = 100) -> Answer:
        """What the working tree's change, the staged one or the one since `base` breaks or probably forgot."""
        from coupdate.api import asking

        return asking.check(self, staged=staged, base=base, top=top)

    def dismiss(self, warnings: Sequence[str], *, staged: bool = False, base: str | None = None) -> list[Dismissal]:
        """Turn off warnings of `check`, each named as `PATH` or `PATH:LINE`. Gives what it adds to `coupdate.toml`."""
        from coupdate.api.dismissing import dismiss

        return dismiss(self, [warnings] if isinstance(warnings, str) else warnings, staged=staged, base=base)

    def reviewers(
        self,
        files: Files = (),
        *,
        staged: bool = False,
        base: str | None = None,
        without: Sequence[str] = (),
        top: int = 5,
    ) -> Report:
        """The people who know the code that a change touches, best first, but for bots and its own authors.

        The change is given as to `suggest`. `without` has more names or addresses to leave out.
        """
        from coupdate.api.reviewers import reviewers

        return reviewers(self, files, staged=staged, base=base, without=without, top=top)

    def files(self) -> list[str]:
        """The paths of the tree as it is now, the most often changed first. Indexes the repository on first use."""
        from coupdate.api.history import busiest_files

        return busiest_files(self)

    def history(self, path: str, given: Sequence[str] = ()) -> History:
        """The updates that changed `path` together with any of the `given` files, or without any, all of its own.

        >>> Codebase().history("CHANGES.rst", ["src/flask/cli.py"]).updates[0]["changed_with"]
        ['src/flask/cli.py']

        Paths start from the root. The result also has the `issues` that those updates cite, and counts in `periods`.
        """
        from coupdate.api.history import history

        return history(self, path, given)

    def report(
        self,
        name: str,
        *,
        top: int | None = None,
        logs: Files = (),
        issues: Files = (),
        stored: bool = False,
        **options: Any,
    ) -> Report:
        """A report's `columns` and `rows`, and `why_empty` if it has none. Builds what the report needs.

        >>> Codebase().report("coupling", min_coupling=50, top=1).rows
        [{'entity': 'a.c', 'coupled': 'a.h', 'degree': 81, 'average-revs': 12}]

        `name` is as in `coupdate report`. `top` keeps the first rows. `logs` are update logs to report on alone, in
        place of the repository. `issues` are exports to import first. `stored` builds nothing, and reads the last
        whole build. `since` and `until` (dates, or texts such as `2024-Q1`) bound the period, and `by` groups by
        `component`, `folder` or `team`. The other `options` are the report's own:

        - `coupling`: `min_revs`, `min_shared_revs`, `min_coupling`, `max_coupling`, `max_changeset_size`, `verbose`
        - `soc`: `min_revs`; `age`: `age_time_now`; `messages`: `expression_to_match`
        - all of code-maat's: `temporal_period`, and `groups` and `team_map`, the files of its `-g` and `-p`
        - `owners`: `active_days`, `left` (names or addresses), `lost`
        - any with `logs`: `input_encoding`, `version_control`
        - `subsystems`: `hidden`, for the hidden coupling alone; otherwise that is the report's `appendix`
        - `hotspots`: `files`, `pairs`, `routines`, `all_files`, `evidence`, `depth`; `fixes`: `files`, `routine`
        - `routine-coupling`: `files`, `across`, `min_shared`, `depth`; `trends`: `files`, `pairs`, `quarters`
        - `stale-diagrams`: `files` or `names`, for a row for each file of a diagram's code or each name that it shows
        """
        from coupdate.api.reports import report

        return report(self, name, options, top=top, logs=[*map(Path, logs)], issues=[*map(Path, issues)], stored=stored)

    def evaluate(self, *, stored: bool = False, changes: int = 60) -> list[dict[str, Any]]:
        """How the models and plain formulas do on the latest updates, before they have learned from them.

        It brings the warehouse up to date, and measures lines and warnings on the last so many `changes`, which takes
        a second build. With `stored` it does neither, and gives what the last build found for files.
        """
        from coupdate.ranking.evaluation import summary

        if stored:
            return summary(self.opened())
        self.build()
        rows = summary(self.opened())
        if changes > 0:
            from coupdate.api.evaluation import store_lines
            from coupdate.api.replaying import replay

            rows += (lines := replay(self.warehouse.repositories(), changes))
            store_lines(self, lines)
        return rows

    def lag(self) -> str | None:
        """A sentence on how the warehouse's history differs from that of the repository's HEAD, if it does."""
        from coupdate.pipeline.background.lag import describe

        record = self.opened().required_record()
        return " ".join(filter(None, (describe(one, record) for one in self.warehouse.repositories(record)))) or None

    def is_learned(self) -> bool:
        """Whether a whole build has run. Until then the shipped model answers."""
        from coupdate.warehouse.record import is_learned

        return is_learned(self.warehouse.record())

    def is_learning(self) -> bool:
        """Whether a background build is under way."""
        from coupdate.pipeline.background import is_running

        return is_running(self.warehouse)

    def imports(self) -> Report:
        """The logs, issue exports, parse databases and logs of views that the warehouse holds."""
        from coupdate.reports.report import Report
        from coupdate.sources.imports import LIST_COLUMNS, list_imports

        with self.opened().read() as con:
            return Report(LIST_COLUMNS, list_imports(con))

    def remove_imports(self, names: Sequence[str]) -> list[str]:
        """Remove the imports of these `names`, and derive everything again without them. Gives their ids."""
        from coupdate.pipeline.request import Request
        from coupdate.sources.imports import find_import

        with self.opened().read() as con:
            found = sorted({find_import(con, name) for name in names})
        Codebase(warehouse=self.warehouse).refresh(Request(remove_imports=found))
        return found

    def validate(self) -> Validation:
        """Check the warehouse against its data contracts, and write the pages at `data_docs`."""
        from coupdate.contracts import validate

        store = self.opened()
        with working("Checking the data contracts"):
            return validate(store)

    def last_validation(self) -> Validation | None:
        """What `validate` last found, if it has run."""
        from coupdate.contracts import last_validation

        return last_validation(self.warehouse)

    @property
    def data_docs(self) -> Path:
        """The first page of the Data Docs, which `validate` writes."""
        from coupdate.contracts import docs_folder

        return docs_folder(self.warehouse) / "index.html"

    def rows(self, query: str, params: Params = None) -> list[dict[str, Any]]:
        """The rows of a program's own `query` of today's models, with `params` for its `?` or `$name`."""
        return self.opened().rows(query, params)

    @contextmanager
    def reading(self) -> Iterator[Callable[..., list[dict[str, Any]]]]:
        """A function like `rows` for several queries, which see one build and each other's temporary tables."""
        from coupdate.warehouse.database import rows

        with self.opened().read() as con:
            yield partial(rows, con)

    def sql_report(self, query: str) -> Report:
        """The result of a user's read-only `query` as plain rows. Like `sql`, it reads the warehouse as it is."""
        from coupdate.reports.report import Report
        from coupdate.warehouse.query import run_query

        self._count_lines_for(query)
        return Report(*run_query(self.warehouse, query))

    def bounded_sql(self, query: str, *, top: int = 50, seconds: float = 15) -> Report:
        """The first `top` rows of one `select` that nobody has reviewed. Builds the warehouse on first use.

        The query is stopped after `seconds` or at 1 GiB of memory. `notes` say if rows or long cells were left out.
        """
        from coupdate.api.asking import at_present
        from coupdate.reports.report import Report
        from coupdate.warehouse.bounded_query import run_bounded

        with at_present(self):
            found = run_bounded(self.warehouse, query, top, seconds)
        rows = [dict(zip(found.columns, row, strict=True)) for row in found.rows]
        return Report(found.columns, rows, notes=found.notes)

    def sql(self, query: str, params: Params = None) -> pl.DataFrame:
        """The result of a read-only query, with `params` for its `?` or `$name`."""
        from coupdate.warehouse.query import querying

        self._count_lines_for(query, params)
        with querying(self.warehouse, query) as con:
            frame: pl.DataFrame = con.sql(query, params=params).pl()
        return frame

    def _count_lines_for(self, query: str, params: Params = None) -> None:
        from coupdate.warehouse.line_counts import WHOLE_PLANS, reads_uncounted
        from coupdate.warehouse.query import querying

        with querying(self.warehouse, query, WHOLE_PLANS) as con:
            if not reads_uncounted(con, query, params):
                return
        note("Counting the lines of each change first, which is done only once.")
        self.count_lines()
