"""What users stored with a release opens whole."""

import json
import shutil
import tarfile
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from coupdate import Warehouse
from coupdate.warehouse import database, migrations
from repos import Repo

# What users gave or waited for. The other raw tables can be read from git again.
STORED = (
    *("raw.updates", "raw.changes", "raw.issues", "raw.imports", "raw.views", "raw.experiments"),
    *("learned.experiment_sweeps", "learned.experiment_outcomes", "learned.experiment_rules"),
)
MARTS = {
    "relevant_pairs": "first_file, second_file, updates",
    "files": "path, role, updates",
    "issues": "issue_key, title, body",
    "hotspots": "file, bug_fixes",
    "experiment_results": "experiment, protocol, ratio, precision, recall",
    "busiest_pairs": "updates",
    "int_mine": "path",
}
IMPORTED_SYMBOLS = "select distinct name, kind from raw.blob_symbols where source = 'symbols.csv'"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format_1")
    with tarfile.open(Path(__file__).with_name("released") / "format_1.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has no filters
        archive.extractall(folder)
    return folder / "shop"


@pytest.fixture
def shop(unpacked, tmp_path):
    return Path(shutil.copytree(unpacked, tmp_path / "shop"))


@pytest.fixture(scope="module")
def as_released(unpacked):
    """Each query, with the rows that it gave in format 1."""
    with database.connect(unpacked / ".coupdate/warehouse.duckdb", read_only=True) as con:
        assert migrations.format_of(con) == 1
        queries = [f"select {', '.join(con.table(table).columns)} from {table}" for table in STORED]
        queries += [f"select {columns} from {mart}" for mart, columns in MARTS.items()] + [IMPORTED_SYMBOLS]
        found = {query: rows(con, query) for query in queries}
    assert all(found.values())
    return found


def rows(con, query):
    return Counter(map(repr, con.execute(query).fetchall()))


def assert_whole(shop, as_released):
    with Warehouse(shop / ".coupdate").read() as con:
        assert migrations.format_of(con) == migrations.FORMAT
        assert {query: rows(con, query) for query in as_released} == as_released


def printed(run, shop, *args):
    return json.loads(run(*args, "--format", "json", cwd=shop).stdout)


def test_format_1_opens_whole_without_its_repository_or_exports(shop, as_released, run):
    shutil.rmtree(shop / ".git")
    assert printed(run, shop, "sql", "select count(*) as n from issues") == [{"n": 40}]
    imports = {row["kind"]: row["rows"] for row in printed(run, shop, "imports", "list")}
    assert imports == {"issues": 40, "log": 3, "views": 2, "parse-db": 2}
    assert_whole(shop, as_released)
    assert len(printed(run, shop, "issues", "list")) == 40
    assert {row["experiment"] for row in printed(run, shop, "experiment", "mine", "--stored")} == {"mine"}
    assert printed(run, shop, "suggest", "cart_0.py")["suggestions"][0]["path"] in ("cart_1.py", "cart_2.py")
    assert printed(run, shop, "suggest", "--issue", "1")["suggestions"]


def test_format_1_builds_on_with_the_analysts_project(shop, as_released, run):
    with duckdb.connect(shop / ".coupdate/warehouse.duckdb") as con:  # as if it had never left its folder
        con.execute("update raw.meta set value = ? where name = 'registered_in'", [(shop / ".coupdate").stat().st_ino])
    run("build", cwd=shop)
    assert_whole(shop, as_released)
    Repo(shop, init=False).touch("stock_9.py", "cart_0.py", date="2020-03-01T12:00:00")
    run("build", cwd=shop)
    assert {"path": "stock_9.py"} in printed(run, shop, "sql", "from int_mine join files using (path) select path")
    assert printed(run, shop, "sql", "select role from files where path = 'stock_9.py'") == [{"role": "test"}]


def test_a_migrated_warehouse_has_the_tables_of_a_new_one_and_duckdb_1_4s_storage(shop, tmp_path):
    layout = """
        select table_schema, table_name, column_name, data_type, column_default from information_schema.columns
        where table_schema in ('raw', 'learned')
    """
    version = "select tags['storage_version'] from duckdb_databases() where database_name = 'warehouse'"
    found = []
    for store in (Warehouse(shop / ".coupdate"), Warehouse(tmp_path / "new")):
        with store.write():
            pass
        with store.read() as con:
            assert database.scalar(con, version).startswith("v1.4")
            found.append(rows(con, layout))
    assert found[0] == found[1]


def test_format_1_keeps_only_its_doubts_about_bug_labels(shop):
    with duckdb.connect(shop / ".coupdate/warehouse.duckdb") as con:
        con.execute("update learned.issue_predictions set likely_mislabelled = true, is_bug = false")
    store = Warehouse(shop / ".coupdate")
    with store.write():
        pass
    found = store.rows("select distinct label, likely_mislabelled from learned.issue_predictions")
    assert {row["label"]: row["likely_mislabelled"] for row in found} == {"bug": True, "feature": False}


def test_a_failed_migration_leaves_the_file_as_it_was(shop, monkeypatch):
    store = Warehouse(shop / ".coupdate")
    before = store.file.read_bytes()
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)  # whose script is missing
    with pytest.raises(Exception, match="unchanged"), store.write():
        pass
    assert store.file.read_bytes() == before


def test_the_side_copy_of_check_goes_since_it_may_hold_purged_text(shop, run):
    side = shop / ".coupdate/warehouse.base"
    side.mkdir(exist_ok=True)
    shutil.copy(shop / ".coupdate/warehouse.duckdb", side)
    run("imports", "list", cwd=shop)
    assert not side.exists()
