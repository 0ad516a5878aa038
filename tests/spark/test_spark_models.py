"""One small project is built by each engine, and the two warehouses are compared."""

from dataclasses import replace
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path

import polars as pl
import pytest
from spark_project import STEPS, make_project

from coupdate import Codebase, suggest
from coupdate.bundled import bundled
from coupdate.pipeline.for_study import StudyBuilder
from coupdate.pipeline.spark import find_destination
from coupdate.pipeline.spark.exchange import Exchange, open_exchange
from coupdate.pipeline.spark.steps import stored_models
from coupdate.study.exports import Export, Exports
from coupdate.study.protocols import Request
from coupdate.warehouse import database
from repos import build

pytestmark = [pytest.mark.spark, pytest.mark.skipif(not find_spec("pyspark"), reason="needs the spark extra")]

compare = run_path(str(Path(__file__).parents[2] / "benchmarks" / "spark_agreement.py"))["compare"]

MARTS = {file.stem for file in bundled("dbt_project").glob("models/marts/**/*.sql")}
STUDY = ("py_study_context", "py_study_attributes", "comment_word_bags", "report_word_bags")
SWEEP = """
    insert into learned.experiment_sweeps
    values ('1', '', 'thesis', 's', 't', '', 'tree', '2020-01-01', '2020-01-20', '2020-02-01', 0, '{}', '2020-03-01');
    insert into learned.experiment_fits values ('s', 1, 10, 10, 17, 5);
    insert into learned.experiment_outcomes
    values ('s', 1, 'relevant', 'relevant', 3), ('s', 1, 'relevant', 'not_relevant', 4),
        ('s', 1, 'not_relevant', 'relevant', 2)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    repos, exports = make_project(folder)
    (location := folder / "shared data").mkdir()
    for engine in ("duckdb", "spark"):
        (folder / engine).mkdir()
        (folder / engine / "coupdate.toml").write_text("[teams]\nshop='ann'")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("COUPDATE_SPARK_MASTER", raising=False)
        patch.setenv("COUPDATE_SPARK_LOCATION", str(location))
        yield repos, exports, location


@pytest.fixture(scope="module")
def on_duckdb(project):
    repos, exports, location = project
    return build([repo.path for repo in repos], warehouse=location.parent / "duckdb", **exports)


@pytest.fixture(scope="module")
def fetched():
    """Each model that came back from Spark during the build."""
    return {}


@pytest.fixture(scope="module")
def on_spark(project, fetched):
    repos, exports, location = project
    fetch = Exchange.fetch

    def keeping(self, con, model):
        rows = fetch(self, con, model)
        fetched[model] = rows.pl()
        return rows

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Exchange, "fetch", keeping)
        return build([repo.path for repo in repos], warehouse=location.parent / "spark", engine="spark", **exports)


def assert_same(expected, found):
    results = {model: compare(model, expected(model), rows) for model, rows in found.items()}
    assert {model: result for model, result in results.items() if result.differing or not result.rows} == {}


def test_what_a_build_computes_on_spark_equals_duckdbs(on_duckdb, on_spark, fetched):
    assert {"int_changes", "relevant_pairs", "relevant_pair_bag", "pair_features", "ranker_features"} <= set(fetched)
    expected = {model: on_duckdb.frame(f"from {model}") for model in fetched}
    # Each engine trained its own ranker, so a near tie for a file's tenth suggestion can fall either way.
    one, other, pair = expected["pair_features"], fetched["pair_features"], ["first_file", "second_file"]
    expected["pair_features"] = one.join(other, on=pair, how="semi")
    assert expected["pair_features"].height >= 0.97 * max(one.height, other.height)
    assert_same(expected.get, fetched | {"pair_features": other.join(one, on=pair, how="semi")})


def test_a_closure_is_followed_to_its_end(on_spark):
    (pair,) = on_spark.rows(
        "from pair_features where first_file = 'repo/core/step0.h' and second_file = ?",
        [f"repo/core/step{STEPS - 1}.h"],
    )
    assert pair["transitively_includes_you"] and pair["fsrrg_referred_defined"] == 1


def test_suggestions_are_the_same(on_duckdb, on_spark):
    expected, found = (
        {each.path: each.probability for each in suggest(about="Refund the order", warehouse=store, top=5)}
        for store in (on_duckdb, on_spark)
    )
    assert len(found) == 5 and found == pytest.approx(expected, rel=1e-3)


def test_the_studys_examples_are_the_same(on_duckdb, on_spark, monkeypatch):
    head = on_duckdb.rows("select max(as_of) as seq from int_snapshots")[0]["seq"]
    request = Request(head, "", "", 15, head, 20, True, 0, head, datetime(2019, 1, 1), datetime(2021, 1, 1), 3, 50)
    other = replace(request, repeated=False, first_extensions="py", after_seq=0)
    wanted = [*(Export(model, request) for model in STUDY), Export("py_study_examples", other)]
    from_spark, fetch = [], Exchange.fetch
    monkeypatch.setattr(Exchange, "fetch", lambda *args: from_spark.append(args[2]) or fetch(*args))
    expected, found = Exports(StudyBuilder(on_duckdb)), Exports(StudyBuilder(on_spark))
    for exports in (expected, found):
        exports.make(wanted, max_pairs=10_000)
    assert from_spark == [export.model for export in wanted]
    assert set(pl.read_parquet(found.file(wanted[0]))["label"]) == {0, 1, 2}
    for export in wanted:
        assert_same(
            lambda _, export=export: pl.read_parquet(expected.file(export)),
            {export.model: pl.read_parquet(found.file(export))},
        )


def test_every_other_mart_is_the_same_on_spark(project, on_duckdb, on_spark, fetched):
    """A build leaves these to DuckDB, as views."""
    others = sorted(MARTS - set(fetched) - set(STUDY))
    # Both engines get one learned relation, made stronger so that there are hidden couplings whatever was learned.
    relation = on_duckdb.frame("select * replace (sqrt(sqrt(probability)) as probability) from learned.pair_relevance")

    def teach(con):
        con.execute(f"{SWEEP}; delete from learned.pair_relevance")
        database.append(con, "learned.pair_relevance", relation)

    for warehouse in (on_duckdb, on_spark):
        Codebase(warehouse=warehouse).report("routine-coupling")  # reads the routines
    with on_spark.write() as draft:
        stored, destination = stored_models(), find_destination(draft.settings.spark, on_spark.home())
        with open_exchange(draft, destination) as exchange, draft.connect() as con:
            teach(con)
            exchange.run(con, others, given=stored)
            found = {model: exchange.fetch(con, model).pl() for model in others}
    with on_duckdb.write() as draft, draft.connect() as con:
        teach(con)
    Exports(StudyBuilder(on_duckdb)).make([], max_pairs=1)  # creates the study's views
    assert_same(lambda model: on_duckdb.frame(f"from {model}"), found)


def test_nothing_stays_in_the_location(project, on_spark):
    assert list(project[2].iterdir()) == []


def test_duckdb_can_take_over(project, on_spark, run):
    repo = project[0][0]
    assert "up to date" in run("build", "--warehouse", on_spark.folder).stderr
    repo.commit({"new/one.py": "", "new/two.py": "import one"})
    build(warehouse=on_spark)
    with on_spark.read() as con:
        for mart in ("relevant_pairs", "pair_features"):
            new_pair = "first_file = 'repo/new/one.py' and second_file = 'repo/new/two.py'"
            assert database.scalar(con, f"select count(*) from {mart} where {new_pair}") == 1
