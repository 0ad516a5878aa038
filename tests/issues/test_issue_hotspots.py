import json

import pytest

from coupdate.issues import classify, stored
from coupdate.settings import Settings
from coupdate.sources.job import Job
from made_issues import export, made_issues
from repos import Repo, build


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Odd issues are bugs and even ones features, but #2 is labelled a bug and #5 has no label."""
    folder = tmp_path_factory.mktemp("hotspots")
    rows = made_issues(100)
    rows[1]["type"], rows[4]["type"] = "bug", None
    repo = Repo(folder / "repo")
    repo.touch("old.c", "util.c", "theme.c", "gone.c")
    repo.touch("old.c", "util.c", message="Fix #1")
    repo.rename("old.c", "core.c")
    repo.touch("core.c", "util.c", "gone.c", message="Fix #3 and #7")
    repo.touch("core.c", message="Fix #5")
    repo.touch("theme.c", "core.c", message="Fix #2")
    repo.touch("theme.c", message="Fix #4")
    repo.touch("theme.c", *(f"many{number}.c" for number in range(20)), message="Reformat for #9")
    repo.commit({"gone.c": None})
    return repo, build(repo.path, issues=[export(folder / "issues.csv", rows)], check_imports=False)


def printed(run, built, *args):
    return json.loads(run(*args, "--format", "json", cwd=built[0].path).stdout)


def test_files_rank_by_fixes_of_real_bugs_through_renames(run, built):
    rows = printed(run, built, "report", "hotspots")
    assert [(row["file"], row["bug_fixes"], row["bugs"]) for row in rows] == [("core.c", 3, 4), ("util.c", 2, 3)]
    assert printed(run, built, "report", "hotspots", "--top", 1) == rows[:1]


def test_pairs_rank_by_the_fixes_that_changed_both(run, built):
    (row,) = printed(run, built, "report", "hotspots", "--pairs")
    assert (row["first_file"], row["second_file"], row["bug_fixes"], row["updates"]) == ("core.c", "util.c", 2, 3)


def test_the_bugs_behind_a_hotspot_are_listed(run, built):
    rows = printed(run, built, "report", "fixes", "core.c", "util.c")
    assert [row["issue_key"].split("#")[1] for row in rows] == ["3", "7", "1"]
    assert all(row["title"] and row["evidence"] == "issues" for row in rows)


def test_messages_are_the_evidence_on_request_or_where_no_bug_is_cited(run, built):
    rows = printed(run, built, "report", "hotspots", "--evidence", "messages")
    assert [(row["file"], row["bug_fixes"]) for row in rows] == [("core.c", 4), ("theme.c", 2), ("util.c", 2)]
    assert {row["evidence"] for row in printed(run, built, "report", "hotspots", "--since", "2020-01-07")} == {
        "messages"
    }


def test_the_warehouse_gives_the_same_predictions_as_the_export_alone(run, built):
    rows = printed(run, built, "issues", "classify")
    assert rows == printed(run, built, "issues", "classify", built[0].path.parent / "issues.csv")
    assert [row["id"] for row in printed(run, built, "issues", "classify", "--mislabelled")] == ["2"]
    assert [(row["id"], row["mislabel"]) for row in rows if row["mislabel"]] == [("2", "false-bug")]
    assert rows[0]["bug_share"] == pytest.approx((50 + rows[4]["bug_probability"]) / 100, abs=1e-4)
    assert "share of bugs: 51% of 100" in run("issues", "classify", cwd=built[0].path).stderr


def test_an_issues_sentences_are_stored_with_their_leaning(built):
    issue = stored.predictions(built[1]).row(0, named=True)
    title, *others = stored.sentences(built[1], issue["issue_key"])
    assert (title["sentence"], len(others)) == (issue["title"], 2)
    assert title["leaning"] > 0


def test_a_build_learns_again_only_when_its_inputs_change(built, monkeypatch):
    calls = []
    real = classify.classify
    monkeypatch.setattr(classify, "classify", lambda *args: calls.append(args) or real(*args))
    with built[1].write() as draft, draft.connect() as con:
        job = Job(con, Settings())
        con.execute("begin")
        stored.refresh(job, built[1].record().classified)
        assert not calls
        con.execute("update learned.issue_predictions set likely_mislabelled = true")
        directions = con.sql(
            "select distinct label, mislabel from issue_predictions where label is not null"
        ).fetchall()
        assert dict(directions) == {"bug": "false-bug", "feature": "missed-bug"}
        con.execute("update issue_labels set type = 'wish' where label = 'feature'")
        stored.refresh(job, built[1].record().classified)
        assert con.sql("select distinct type from issue_predictions order by 1").fetchall() == [("bug",), ("wish",)]
        con.execute("delete from stg_issues")
        stored.refresh(job, built[1].record().classified)
        assert con.sql("select count(*) from learned.issue_sentences").fetchall() == [(0,)]
        con.execute("rollback")


def test_an_empty_report_says_why(run, repo):
    repo.touch("a.c", message="Start")
    result = run("report", "hotspots", "--format", "json", cwd=repo.path)
    assert json.loads(result.stdout) == []
    assert "--issues FILE" in result.stderr


def test_bugs_under_an_unknown_type_are_found_by_their_text_and_the_report_says_so(run, repo, tmp_path):
    rows = [row | {"type": "Kaputt" if row["type"] == "bug" else "Wunsch"} for row in made_issues(10)]
    repo.touch("a.c", "b.c")
    repo.touch("a.c", message="Fix #1")
    repo.touch("a.c", date="2026-01-01T00:00:00Z")
    build(repo.path, issues=[export(tmp_path / "issues.csv", rows)], check_imports=False)
    result = run("report", "hotspots", "--format", "json", cwd=repo.path)
    (row,) = json.loads(result.stdout)
    assert (row["file"], row["updates"]) == ("a.c", 3)
    assert row["fix_share"] == 1 / row["covered_updates"] > 1 / 3  # the export ends before the last update
    assert "'Kaputt'" in result.stderr and "issue_labels.csv" in result.stderr
