"""Format 1 kept the record of a build as loose rows of `raw.meta`."""

from datetime import datetime
from pathlib import Path

from coupdate.warehouse.record import AnalystProject, HeldRepository, Record, Stage

# It did not list what it had made, and only a list tells our tables from an analyst's.
_RELATIONS = Path(__file__).with_name("format_1_relations.txt")


def record_of(meta: dict[str, str]) -> Record:
    selected = tuple(name.lstrip("+") for name in meta.get("selected", "").split())
    return Record(
        home=meta["home"],
        repositories=(HeldRepository("", (meta["home"],), meta["head"] or None),) if "head" in meta else (),
        stage=Stage.LEARNED if "complete" in meta else Stage.PARTIAL if selected else Stage.DERIVED,
        selected=selected,
        relations=tuple(_RELATIONS.read_text().split()),
        engine="spark" if meta.get("engine") == "spark" else "duckdb",
        layout=int(meta["layout"]),
        built_at=datetime.fromisoformat(meta["built_at"]),
        analyst=AnalystProject(meta["dbt_project"], meta["registered_in"]) if "dbt_project" in meta else None,
    )
