"""The marts `commits`, `changes` and `authors`, and when lines are counted."""

import pytest

from coupdate import Codebase, CoupdateError
from coupdate.pipeline import line_counts
from coupdate.sources.git import line_counts as counting
from coupdate.warehouse.bounded_query import run_bounded
from coupdate.warehouse.line_counts import WHOLE_PLANS, reads_uncounted
from coupdate.warehouse.query import querying
from repos import Repo, build

MARTS = ("changes", "authors")
TEXT = "".join(f"line {number}\n" for number in range(20))
LINES = "select path, added_lines, removed_lines, is_binary from changes order by commit_seq, path"


def varied(repo):
    repo.write({".mailmap": "Ann Lee <ann@example.org>\n<ann@example.org> <ann@old.example.org>\n"})
    repo.commit({"a.py": TEXT, "logo.png": b"\0\1", "1\t2\t:odd": "x\n", "gone.py": "1\n2\n"}, author="ann")
    repo.git("mv", "a.py", "b.py")
    trailers = "Co-authored-by: A. L. <ann@old.example.org>\r\nco-authored-by: Claude <noreply@anthropic.com>"
    repo.commit({"b.py": TEXT.replace("line 3\n", "three\nmore\n")}, f"move\n\n{trailers}", author="bo")
    (repo.path / "b.py").chmod(0o755)
    repo.commit({"gone.py": None}, "tidy\n\nCo-authored-by: Cy Ünal <cy@example.org>", author="dependabot[bot]")
    return repo


EXPECTED = [
    *((".mailmap", 2, 0, False), ("1\t2\t:odd", 1, 0, False), ("a.py", 20, 0, False), ("gone.py", 2, 0, False)),
    *(("logo.png", 0, 0, True), ("b.py", 2, 1, False), ("b.py", 0, 0, False), ("gone.py", 0, 2, False)),
]


def tuples(rows):
    return [tuple(row.values()) for row in rows]


@pytest.fixture(scope="module")
def uncounted(tmp_path_factory):
    return build(varied(Repo(tmp_path_factory.mktemp("marts"))).path, only=MARTS)


def test_authors_come_through_the_mailmap_with_co_authors_and_bots(uncounted):
    assert tuples(uncounted.rows("select author, is_bot, commits, co_authored from authors order by author")) == [
        ("Ann Lee", False, 1, 1),
        ("Claude", True, 0, 1),
        ("Cy Ünal", False, 0, 1),
        ("bo", False, 1, 0),
        ("dependabot[bot]", True, 1, 0),
    ]


def test_changes_follow_renames_and_keep_deleted_files(uncounted):
    found = uncounted.rows("select file, is_present, count(*) from changes where path like '%.py' group by all")
    assert sorted(tuples(found)) == [("b.py", True, 3), ("gone.py", False, 2)]


def test_nothing_is_counted_for_a_query_that_reads_no_lines(uncounted):
    Codebase(warehouse=uncounted).sql_report("select author, count(*) from changes group by author; from commits")
    assert uncounted.rows("select distinct added_lines from changes") == [{"added_lines": None}]
    with pytest.raises(CoupdateError, match="--count-lines"):
        run_bounded(uncounted, "select sum(added_lines) from changes", 1, 60)


@pytest.mark.parametrize(
    ("query", "reads"),
    [
        ("select count(*) from changes where removed_lines > 3", True),
        ("summarize changes", True),
        ("create temp view mine as from changes; select max(added_lines) from mine", True),
        ("pivot changes on status using sum(added_lines) group by author", True),
        ("describe changes", False),
        ("select sum(diff_files.added_lines) from raw.diff_files join changes using (path)", False),
    ],
)
def test_a_query_is_seen_to_read_lines_however_it_asks(uncounted, query, reads):
    with querying(uncounted, query, WHOLE_PLANS) as con:
        assert reads_uncounted(con, query) == reads


def test_lines_are_counted_when_asked_for_and_then_once_for_each_commit(repo, monkeypatch):
    store = build(varied(repo).path, only=MARTS)
    assert all(row["added_lines"] is not None for row in Codebase(repo.path).sql_report("from changes").rows)
    assert tuples(store.rows(LINES)) == EXPECTED

    asked, count = [], counting._count
    monkeypatch.setattr(counting, "_count", lambda repository, ids: asked.extend(ids) or count(repository, ids))
    latest = repo.commit({".mailmap": "Bo <bo@example.org>\nAnn <ann@example.org>\n"})  # has history read again
    build(repo.path, only=MARTS)
    assert asked == [latest]
    assert tuples(store.rows(LINES)) == [*EXPECTED, (".mailmap", 2, 2, False)]


def test_a_partial_clone_counts_what_it_can_and_says_so(repo, tmp_path, capsys):
    for text in ("1\n", "2\n", "3\n"):
        repo.commit({"a": text})
    repo.commit({"b": "1\n2\n"})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", "--filter=blob:none", f"file://{repo.path}", str(tmp_path / "clone"))
    build(tmp_path / "clone", only=MARTS)
    assert [row["added_lines"] for row in Codebase(tmp_path / "clone").sql_report(LINES).rows] == [None, None, None, 2]
    assert "git fetch --refetch" in capsys.readouterr().err


def test_a_mirror_that_has_dropped_a_file_counts_the_other_commits(repo):
    repo.commit({"a": "large\n"})
    blob = repo.git("rev-parse", "HEAD:a").strip()
    repo.commit({"a": "small\n"})
    repo.commit({"b": "1\n2\n"})
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
    build(repo.path, only=MARTS)
    assert [row["added_lines"] for row in Codebase(repo.path).sql_report(LINES).rows] == [None, None, 2]


def test_a_commit_that_moves_a_submodule_is_counted(repo):
    repo.commit({"a": "1\n"})
    repo.write({"b": "1\n2\n"})
    repo.git("add", "b")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},theme")
    repo.git("commit", "-m", "Add a theme")
    build(repo.path, only=MARTS)
    rows = Codebase(repo.path).sql_report("select added_lines from changes where path = 'b'").rows
    assert rows == [{"added_lines": 2}]


@pytest.mark.parametrize(("listing", "counts"), [("3\t1\ta.c\n", (3, 1, False)), ("M\ta.c\n", (None, None, None))])
def test_a_log_has_the_counts_that_it_lists(tmp_path, listing, counts):
    (tmp_path / "git.log").write_text(f"--abc1234--2020-01-01--Bo\n{listing}")
    store = build(warehouse=tmp_path / "warehouse", logs=[tmp_path / "git.log"], only=MARTS, check_imports=False)
    assert tuples(store.rows(LINES)) == [("a.c", *counts)]


def test_a_dbt_project_or_command_that_names_a_mart_with_lines_needs_them(tmp_path):
    (tmp_path / "mine.sql").write_text("select * from {{ ref('commits') }} -- no changes")
    assert not line_counts.is_named_in(tmp_path, ["build"])
    assert line_counts.is_named_in(tmp_path, ["show", "--select", "changes"])
    (tmp_path / "mine.sql").write_text("select * from {{ ref('changes') }}")
    assert line_counts.is_named_in(tmp_path)
