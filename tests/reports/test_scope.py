"""Periods, components and teams, which all reports share."""

from datetime import UTC, date, datetime, timedelta

import pytest

from coupdate import Codebase
from coupdate.errors import CoupdateError
from coupdate.reports.catalogue import REPORTS
from coupdate.reports.period import days_of
from coupdate.settings import load_settings
from coupdate.sources.components import components_of
from repos import Repo

SETTINGS = """
[components]
"it's core" = "core/"
json = ["core/json/"]
web = ["web/"]

[teams]
back = ["ONE"]
front = ["@example.org"]
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("scope"))
    repo.touch("old/a.c", "core/b.c", "core/gone.c", author="one")  # 2020-01-02
    repo.rename("old/a.c", "core/a.c")
    repo.touch("core/a.c", "web/w.js", author="one")
    repo.touch("core/gone.c", "web/w.js", author="two")
    repo.commit({"core/gone.c": None}, author="two")
    repo.touch("core/json/j.c", "web/w.js", "README", author="two")  # 2020-01-07
    repo.write({"coupdate.toml": SETTINGS})
    codebase = Codebase(repo.path)
    codebase.report("revisions")
    codebase.report("group-sizes")
    return codebase


def revisions(codebase, **scope):
    return {row["entity"]: row["n-revs"] for row in codebase.report("revisions", **scope).rows}


def test_a_period_includes_both_its_days_and_builds_nothing(project):
    before = project.warehouse.version()
    assert revisions(project, since="2020-01-04", until=date(2020, 1, 5)) == {"core/a.c": 1, "web/w.js": 2}
    assert revisions(project, until="2020-01-02") == {"core/a.c": 1, "core/b.c": 1}
    assert [row["updates"] for row in project.report("group-sizes", since="2020-01-07").rows] == [1]
    assert project.warehouse.version() == before


def test_a_component_counts_once_in_an_update_with_its_moved_and_deleted_files(project):
    assert revisions(project, by="component") == {"it's core": 5, "json": 1, "web": 3, "(other)": 1}
    assert revisions(project, by="folder") == {"core": 5, "core/json": 1, "web": 3, ".": 1}
    pairs = project.report("coupling", by="component", min_revs=1, min_shared_revs=2).rows
    assert pairs == [{"entity": "it's core", "coupled": "web", "degree": 50, "average-revs": 4}]


def test_a_file_belongs_to_the_team_that_changed_it_most(project):
    assert revisions(project, by="team", until="2020-01-02") == {"back": 1}
    assert revisions(project, by="team", since="2020-01-05") == {"front": 3}


def test_given_groups_leave_other_files_out(project):
    assert revisions(project, groups=lambda path: "C" if path.endswith(".c") else None) == {"C": 8}  # as code-maat


@pytest.mark.parametrize("name", [name for name, entry in REPORTS.items() if entry.scope and entry.models])
def test_every_report_heeds_the_period_and_the_components(project, name):
    options = {"coupling": {"min_revs": 1, "min_shared_revs": 1}, "soc": {"min_revs": 0}}.get(name, {})
    options |= {"messages": {"expression_to_match": "."}, "trends": {"quarters": True}}.get(name, {})
    whole = project.report(name, **options).rows
    assert project.report(name, since="2020-01-01", **options).rows == whole
    assert not whole or project.report(name, since="2020-01-07", **options).rows != whole
    for row in project.report(name, by="component", **options).rows:
        assert row.get("entity", row.get("component", "web")) in ("it's core", "json", "web", "(other)")


def test_every_reports_command_takes_the_scope(run):
    for name, entry in REPORTS.items():
        shown = run("report", name, "--help").stdout
        assert {option in shown for option in ("--since", "--until", "--by")} == {bool(entry.scope)}, name


def test_a_report_on_people_counts_teams_in_their_place(project):
    rows = project.report("entity-effort", by=["component", "team"]).rows
    assert {row["author"]: row["author-revs"] for row in rows if row["entity"] == "web"} == {"back": 1, "front": 2}


def test_an_empty_period_says_when_the_history_runs(project, run):
    result = run("report", "soc", "--since", "2021", "--by", "component", cwd=project.checkout().root)
    assert "The history runs from 2020-01-02 to 2020-01-07" in result.stderr


@pytest.mark.parametrize(
    ("scope", "words"),
    [
        ({"since": "2021", "until": "2020"}, "later than"),
        ({"since": "03/04/2020"}, "takes a day"),
        ({"until": "2020-13"}, "takes a day"),
        ({"by": "colour"}, "not by colour"),
        ({"by": ["team", "component"]}, "one way only"),
    ],
)
def test_a_wrong_scope_is_refused(project, scope, words):
    with pytest.raises(CoupdateError, match=words):
        project.report("revisions", **scope)


def test_new_components_apply_to_the_next_report_and_change_nothing_learned(repo):
    repo.touch("a/x.c")
    codebase, shaping = Codebase(repo.path), load_settings(repo.path).shaping_digest()
    with pytest.raises(CoupdateError, match="names no components"):
        codebase.report("revisions", by="component")
    repo.write({"coupdate.toml": '[components]\na = "a/"\ntypo = "b/"'})
    report = codebase.report("revisions", by="component")
    assert (report.rows, report.notes) == (
        [{"entity": "a", "n-revs": 1}],
        ["No file belongs to these components: typo."],
    )
    assert load_settings(repo.path).shaping_digest() == shaping


def test_an_inner_component_keeps_its_files_in_any_order():
    paths = ["src/a.c", "src/json/j.c", "src/a_test.c", "web/b_test.c"]
    named = {"src": "src/", "json": "src/json/", "tests": "*_test.c"}
    assert [components_of(paths, named)[path] for path in paths] == ["src", "json", "src", "tests"]
    backwards = dict(reversed(named.items()))
    assert [components_of(paths, backwards)[path] for path in paths] == ["src", "json", "tests", "tests"]


@pytest.mark.parametrize(
    ("given", "first", "last"),
    [
        (2024, "2024-01-01", "2024-12-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2024-Q4", "2024-10-01", "2024-12-31"),
        ("2024-03-15T23:00:00-05:00", "2024-03-16", "2024-03-16"),
    ],
)
def test_a_year_month_or_quarter_has_two_ends(given, first, last):
    assert tuple(map(str, days_of(given, "--since"))) == (first, last)


def test_a_time_ago_counts_from_today():
    earliest = datetime.now(UTC).date()
    day = days_of("2 weeks ago", "--since")[0] + timedelta(14)
    assert earliest <= day <= datetime.now(UTC).date()
