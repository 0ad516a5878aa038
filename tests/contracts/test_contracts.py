import json
import re
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import polars as pl
import pytest

from coupdate.contracts import check_import, docs_folder, last_validation
from coupdate.contracts.checker import Checker
from coupdate.contracts.suites import load_suites
from coupdate.contracts.validation import run_suite
from coupdate.errors import CoupdateError
from coupdate.warehouse import database
from coupdate.warehouse.store import Warehouse
from repos import Repo, build

SUITES = {suite.meta.table: suite for suite in load_suites()}
TWICE = "insert into {table} from {table} limit 1"
ORPHAN = "update {table} set blob_key = -1"

# The table, a statement that damages it, and words of the rule that must then fail.
DAMAGE = [
    ("raw.updates", TWICE, "appears once"),
    ("raw.updates", "update {table} set updated_at = '1888-01-01' where source != 'git'", "between 1970"),
    ("raw.updates", "update {table} set landed_at = '2001-01-01' where position = 2", "in the order"),
    ("raw.changes", "update {table} set update_id = 'lost' where source != 'git'", "belongs to an update"),
    ("raw.changes", "update {table} set path = '../' || path", "inside"),
    ("raw.changes", "update {table} set status = 'X'", "adds, modifies"),
    ("raw.changes", "update {table} set status = 'R'", "old path"),
    ("raw.issues", TWICE, "appears once"),
    ("raw.issues", "update {table} set created_at = '9999-01-01'", "between 1970"),
    ("raw.views", "insert into {table} (viewer, viewed_at, path) values ('', '2020-01-01', 'a')", "No viewer"),
    ("raw.imports", "delete from {table}", "listed import"),
    ("raw.imports", "delete from raw.updates where source != 'git'", "still has its rows"),
    ("raw.blobs", TWICE, "names one blob"),
    ("raw.blob_paths", ORPHAN, "belongs to a blob"),
    ("raw.blob_terms", "update {table} set n = 0", "at least once"),
    ("raw.blob_symbols", "update {table} set kind = 'thing'", "a routine, a type"),
    ("raw.blob_symbols", TWICE, "lists a symbol once"),
    ("raw.blob_calls", "update {table} set callee = null", "what it calls"),
    ("raw.blob_includes", ORPHAN, "belongs to a blob"),
    ("raw.blob_comments", TWICE, "share a position"),
    ("files", "delete from {table}", "at least one file"),
    ("files", TWICE, "path names one file"),
    ("files", "alter table {table} drop column path", "agreed columns"),
    ("group_sizes", "delete from {table} where group_size = 2", "account for every update"),
    ("relevant_pairs", "update {table} set second_file = 'gone.c'", "exist at the head"),
    (
        "relevant_pairs",
        "insert into {table} select * replace (second_file as first_file, first_file as second_file) from {table}",
        "either order",
    ),
    ("relevant_pair_bag", TWICE, "once for each update"),
    (
        "not_relevant_pairs",
        "insert into {table} by name select first_file, second_file from relevant_pairs limit 1",
        "both relevant and not relevant",
    ),
    ("file_partners", "update {table} set confidence = 1.5", "between 0 and 1"),
    ("pair_features", TWICE, "appears once"),
    ("pair_relevance", "insert into {table} (file, partner, probability) values ('a.c', 'a.c', 0.5)", "for itself"),
    ("issues", "delete from {table} where updates > 0", "Every link"),
    ("issue_predictions", "update {table} set bug_probability = -1", "between 0 and 1"),
    ("image_predictions", "insert into {table} (path, probability) values ('gone.png', 0.5)", "exists at the head"),
    ("hotspots", "insert into {table} (file) values ('gone.c')", "exists at the head"),
    ("hotspot_pairs", "insert into {table} (first_file, fix_share) values ('a.c', 2)", "between 0 and 1"),
    ("routine_hotspots", "insert into {table} (file, bug_fixes) values ('a.c', 0)", "has a fix"),
    ("bug_fixes", "insert into {table} (file, evidence) values ('a.c', 'issues')", "names its bug"),
    ("routine_changes", "insert into {table} (file, kind) values ('a.c', 'thing')", "a routine, a type"),
    ("routine_coupling", "insert into {table} (first_file, degree) values ('a.c', 50)", "between 0 and 1"),
    ("trends", "update {table} set quarter = '2020-13'", "is written as"),
    ("trend_directions", "update {table} set fix_trend = 'up'", "rises, falls"),
    ("file_components", TWICE, "in one component"),
    ("team_members", "insert into {table} (author) values ('dev')", "has a team"),
    ("joined_commits", "insert into {table} (update_seq, repository) values (1, 'api')", "two repositories"),
    *((mart, TWICE, "appears once") for mart in ("commits", "commit_authors", "authors", "soc", "revisions")),
    *((mart, TWICE, "appears once") for mart in ("main_dev", "refactoring_main_dev", "entity_messages", "owners")),
    *(
        (mart, "update {table} set added = -1, deleted = 0", "not negative")
        for mart in ("abs_churn", "author_churn", "entity_churn", "entity_ownership")
    ),
    ("changes", "update {table} set added_lines = 1", "counted together"),
    ("coupling", "update {table} set degree = 101", "a percentage"),
    ("communication", "insert into {table} values ('dev', 'other', 1, 1, 200)", "a percentage"),
    ("entity_authors", "update {table} set n_authors = 0", "has an author"),
    ("entity_effort", "update {table} set author_revs = total_revs + 1", "between 0 and 1"),
    ("entity_age", "update {table} set age_months = -1", "not negative"),
    ("main_dev_by_revs", "update {table} set ownership = 50", "between 0 and 1"),
    ("fragmentation", "update {table} set fractal_value = -1", "between 0 and 1"),
    ("history_summary", "update {table} set entities_changed = 0", "has a change"),
    ("maat_identity", "update {table} set rev = null", "has a revision"),
    ("contributions", "update {table} set credit = 2", "between 0 and 1"),
    ("knowledge", "update {table} set share = share / 2", "add up to 1"),
    ("experiment_results", "insert into {table} (experiment, recall) values ('1', 80)", "A recall"),
]


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contracts")
    repo = Repo(folder / "repo")
    repo.commit({"a.c": '#include "a.h"\n/* Runs. */\nint run(void) { return help(); }\n', "a.h": "int help(void);\n"})
    repo.touch("b.txt", "c.txt", message="Fix #1")
    repo.touch("a.c", "b.txt", "d.txt")
    (folder / "log.csv").write_text("update,file,time\nU1,a.c,2019-01-01\nU1,b.txt,2019-01-01\n")
    (folder / "issues.csv").write_text("id,title,created\n1,It crashes,2019-06-01\n2,Add a flag,2021-01-01\n")
    return build(repo.path, logs=[folder / "log.csv"], issues=[folder / "issues.csv"])


@pytest.fixture(scope="module")
def checker():
    return Checker()


def copy_of(warehouse, folder):
    shutil.copyfile(warehouse.file, folder / warehouse.file.name)
    return Warehouse(folder)


def damage(warehouse, table, statement):
    """Makes the table or view a table without constraints, and runs the statement on it."""
    with database.connect(warehouse.file, read_only=False) as con:
        is_view = database.rows(con, "from duckdb_views() where view_name = ?", [table])
        con.execute(f"create table kept as from {table}; drop {'view' if is_view else 'table'} {table}")
        con.execute(f"create table {table} as from kept; {statement.replace('{table}', table)}")


def test_every_suite_is_shown_to_fail():
    assert {table for table, _, _ in DAMAGE} == set(SUITES)


@pytest.mark.parametrize(("table", "statement", "rule"), DAMAGE)
def test_bad_data_fails_its_suite(warehouse, checker, tmp_path, table, statement, rule):
    broken = copy_of(warehouse, tmp_path)
    damage(broken, table, statement)
    with broken.read() as con:
        result, _ = run_suite(checker, SUITES[table], con)
    assert any(rule in breach.rule for breach in result.breaches), result.breaches
    for breach in result.breaches:
        if re.search(r" in \d+ of \d+ rows", breach.finding):
            assert breach.examples and all(breach.examples), breach


@pytest.mark.parametrize(
    ("table", "statement", "failure"),
    [
        ("files", TWICE, "column path: a repeated value in 2 of 6 rows"),
        ("files", "delete from {table}", "there are 0 rows"),
        ("files", "update {table} set path = null where path = 'a.c'", "column path: no value in 1 of 5 rows"),
        ("files", "update {table} set updates = -1", "column updates: a value below 0 in 5 of 5 rows"),
        ("raw.issues", "update {table} set issue_id = ''", "column issue_id: an empty text in 2 of 2 rows"),
        (
            "issue_predictions",
            "update {table} set bug_probability = 7",
            "column bug_probability: a value outside 0 to 1 in 2 of 2 rows",
        ),
    ],
)
def test_a_failure_says_what_was_found_before_it_names_the_rule(
    warehouse, checker, tmp_path, table, statement, failure
):
    broken = copy_of(warehouse, tmp_path)
    damage(broken, table, statement)
    with broken.read() as con:
        result, _ = run_suite(checker, SUITES[table], con)
    assert failure in [breach.failure.partition(", which breaks the rule ")[0] for breach in result.breaches]


def test_a_sound_warehouse_passes_and_keeps_its_results(warehouse, run):
    assert last_validation(warehouse) is None
    rows = json.loads(run("validate", "--warehouse", warehouse.folder, "--format", "json").stdout)
    assert {row["table"]: row["status"] for row in rows} == dict.fromkeys(SUITES, "passed")
    assert last_validation(warehouse).summary() == rows
    assert last_validation(warehouse).is_about(warehouse)


def test_a_breach_exits_with_1_and_the_docs_show_it_as_text(warehouse, run, tmp_path):
    broken = copy_of(warehouse, tmp_path)
    damage(broken, "raw.changes", "update {table} set status = '<img src=x> $a {{7*7}}' where path = 'd.txt'")
    result = run("validate", "--warehouse", broken.folder, status=1)
    assert re.search(
        r"raw\.changes, column status: .*than A, M, D, R.*adds, modifies.*\n.*path='d\.txt'", result.stderr
    )
    assert not last_validation(broken).passed
    pages = {page.name: page.read_text() for page in docs_folder(broken).glob("*.html")}
    assert len(pages) == len(SUITES) + 1
    assert "&lt;img src=x&gt; $a {{7*7}}" in pages["raw_changes.html"]
    assert "Every change has a path" in pages["raw_changes.html"]
    for page in pages.values():
        assert not re.search(r"<(script|link|img|iframe)|https?://|url\(|@import", page)


def test_a_failed_import_names_file_column_rule_and_rows_and_changes_nothing(warehouse, run, tmp_path):
    before = warehouse.file.read_bytes()
    bad = tmp_path / "log.csv"
    bad.write_text("update,file,time\nU1,a.c,2019-01-01\nU2,../other.c,2019-01-02\n")
    message = run("build", "--log", bad, "--warehouse", warehouse.folder, status=2).stderr
    assert re.search(r"(?s)log\.csv.*column path.*inside the code's root.*U2.*\.\./other\.c", message)
    assert warehouse.file.read_bytes() == before


def test_an_empty_import_does_not_pass_for_lack_of_rows():
    views = pl.DataFrame({"viewer": ["bo"], "viewed_at": [datetime(2020, 1, 1)], "path": ["a.c"]})
    check_import(Path("views.csv"), {"raw.views": views})
    with pytest.raises(CoupdateError, match="at least one view"):
        check_import(Path("views.csv"), {"raw.views": views.clear()})


def test_the_quadratic_view_is_not_read_whole(warehouse, checker, tmp_path):
    large = copy_of(warehouse, tmp_path)
    with database.connect(large.file, read_only=False) as con:
        con.execute(
            """
            insert into files by name select -1000 - range as file_id, 'z' || range as path from range(1000);
            create or replace view not_relevant_pairs as
            select one.path as first_file, if(one.file_id < -999, error('scanned'), other.path) as second_file
            from files as one, files as other where one.path < other.path and other.file_id < -999
            """
        )
    with large.read() as con:
        assert run_suite(checker, SUITES["not_relevant_pairs"], con)[0].status == "passed"


def test_great_expectations_is_not_imported_until_it_is_needed():
    code = "import sys, coupdate.contracts, coupdate.sources.logs.landing; print('great_expectations' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_importing_the_checker_leaves_spark_alone_and_does_not_end_a_program_without_a_main_file():
    code = "import sys, coupdate.contracts.checker; print('pyspark' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("False\n", "")
