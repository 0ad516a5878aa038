"""What a build decides to do."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from coupdate.pipeline.plan import State, plan_build
from coupdate.pipeline.request import Request
from coupdate.warehouse.record import AnalystProject, Record, Stage

STATE = State("models", "method", "inputs")
MOVED = replace(STATE, inputs="another head")
REPORT = Request(stage=Stage.PARTIAL, models=["soc"])


def record(**fields):
    whole = Record(
        home="..", repositories=(), stage=Stage.LEARNED, built_at=datetime.min, models="models", inputs="inputs"
    )
    return msgspec.structs.replace(whole, **fields)


@pytest.mark.parametrize(
    ("asked", "last"),
    [
        (Request(), record()),
        (REPORT, record()),
        (REPORT, record(stage=Stage.PARTIAL, selected=("coupling", "soc"))),
        (Request(stage=Stage.INDEXED), record()),
        (Request(), record(engine="spark")),
    ],
)
def test_nothing_is_due(asked, last):
    assert plan_build(asked, last, STATE) is None


@pytest.mark.parametrize(
    ("asked", "last"),
    [
        (Request(), None),
        (Request(), record(stage=Stage.INDEXED)),
        (Request(), record(layout=2)),
        (Request(issues=[Path("issues.csv")]), record()),
        (Request(remove_imports=["issues.csv"]), record()),
        (Request(engine="duckdb"), record(engine="spark")),
    ],
)
def test_a_whole_build_is_due(asked, last):
    assert plan_build(asked, last, STATE).stage == Stage.LEARNED


def test_a_report_never_leaves_part_of_a_whole_warehouse_behind():
    plan = plan_build(REPORT, record(), MOVED)
    assert (plan.stage, plan.selected, plan.keeps_views) == (Stage.LEARNED, (), True)


def test_reports_add_to_each_other():
    plan = plan_build(REPORT, record(stage=Stage.PARTIAL, selected=("stale_diagrams",)), STATE)
    assert (plan.stage, plan.selected, plan.reads_images) == (Stage.PARTIAL, ("soc", "stale_diagrams"), True)
    assert not plan_build(REPORT, None, STATE).reads_images


@pytest.mark.parametrize("last", [record(models="edited"), record(engine="spark"), record(stage=Stage.PARTIAL)])
def test_views_are_made_again_when_they_may_differ(last):
    assert not plan_build(Request(), last, MOVED).keeps_views


def test_only_a_build_that_was_asked_for_runs_the_analysts_project():
    last = record(analyst=AnalystProject("../analysis", "1"))
    assert plan_build(Request(), last, MOVED).runs_analyst
    assert not plan_build(Request(runs_analyst=False), last, MOVED).runs_analyst
