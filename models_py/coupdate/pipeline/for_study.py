"""What experiments ask of the build."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from coupdate.pipeline import analyst, compiled
from coupdate.pipeline.build import refresh
from coupdate.pipeline.request import Request
from coupdate.study.builder import ModelRows
from coupdate.warehouse.draft import Draft
from coupdate.warehouse.record import Stage
from coupdate.warehouse.store import Warehouse


@dataclass(frozen=True)
class StudyBuilder:
    """`study.builder.Builder` describes each method."""

    warehouse: Warehouse

    def derive(self, times: Sequence[datetime] = ()) -> None:
        record = self.warehouse.record()
        if record and (times or record.stage < Stage.DERIVED):
            held = {name: head for name, head in record.heads.items() if head}
            request = Request(stage=Stage.DERIVED, revision=held, study_times=times, engine=record.engine)
            refresh(self.warehouse, request)

    def models_digest(self) -> str:
        return analyst.digest(analyst.registered(self.warehouse.folder, self.warehouse.record()))

    @contextmanager
    def study_models(self, draft: Draft) -> Iterator[ModelRows]:
        record = self.warehouse.required_record()
        names = compiled.named("seed", "table", "view", for_study=True)
        if record.analyst:
            from coupdate.pipeline.dbt import run_models

            run_models(draft, analyst.prepared(self.warehouse.folder, record), sorted(names))
        else:
            with draft.connect() as con:
                compiled.create(con, names)
        if record.engine == "duckdb":
            yield lambda con, model: con.sql(f"from {model}")
            return
        from coupdate.pipeline import spark

        with spark.study_rows(draft, spark.find_destination(draft.settings.spark, self.warehouse.home(record))) as rows:
            yield rows
