import json
import random
from contextlib import contextmanager
from datetime import datetime, timedelta

import pytest

from coupdate import Codebase
from coupdate.api.reviewers import evidence_for
from coupdate.git import Repository
from coupdate.ranking.answering.question import Question
from coupdate.ranking.reviewers import spots
from coupdate.ranking.reviewers.evidence import Evidence, Person, Work
from coupdate.ranking.reviewers.scoring import Authors, rank
from coupdate.server.tools import Reviewers
from coupdate.sources.git.blame import blame
from repos import Repo, build


def block(name):
    return f"def {name}():\n" + "".join(f"    {name}_{number} = {number}\n" for number in range(12))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Ann wrote the top of a file, and Bo with Cy the end. It was then moved, reformatted and touched by a bot."""
    repo = Repo(tmp_path_factory.mktemp("reviewers"))
    repo.git("config", "user.name", "Me")
    repo.git("config", "user.email", "me@example.org")
    repo.git("config", "blame.ignoreRevsFile", "absent")
    repo.commit({"old.py": block("top")}, author="ann")
    repo.commit({"old.py": block("top") + block("end")}, "end\n\nCo-authored-by: cy <cy@example.org>", author="bo")
    repo.commit({"user.py": "from core import top\n\ntop()\n"}, author="di")
    repo.git("mv", "old.py", "core.py")
    repo.commit(author="me")
    text = (block("top") + block("end")).replace("= 3\n", "= 0x3\n")
    repo.commit({"core.py": text}, "style: hexadecimal", author="tidy")
    repo.commit({"core.py": text.replace("= 4\n", "= 0x4\n")}, author="fixer[bot]")
    Codebase(repo.path).files()
    return repo


@contextmanager
def branch(repo, start="main"):
    repo.git("checkout", "-q", "-B", "topic", start)
    try:
        yield
    finally:
        repo.git("checkout", "-qf", "main")
        repo.git("clean", "-qfd")


def edit(repo, old, new):
    repo.write({"core.py": (repo.path / "core.py").read_text().replace(old, new)})


def found(repo, *files, **options):
    return {row["reviewer"]: " ".join(row["reasons"]) for row in Codebase(repo.path).reviewers(files, **options).rows}


def test_those_who_wrote_the_edited_lines_come_first(project):
    with branch(project):
        edit(project, "top_3 = 0x3", "top_3 = 30")
        people = found(project)
    assert next(iter(people)) == "ann"
    assert "wrote 7 lines at or beside the change (core.py, last 2020-01)" in people["ann"]
    assert not people.keys() & {"me", "tidy", "fixer[bot]"}


def test_a_named_line_finds_its_co_authors_too(project):
    people = found(project, "core.py:22")
    assert {name for name, reasons in people.items() if "beside the change" in reasons} == {"bo", "cy"}
    assert "cy" not in found(project, "core.py:22", without=["CY@example.org"])


def test_the_author_of_a_place_that_must_change_too_is_named(project):
    with branch(project):
        edit(project, "def top(", "def summit(")
        assert "at places that may have to change too (user.py" in found(project)["di"]


def test_a_branchs_authors_are_left_out_and_not_who_merely_checked_it_out(project):
    with branch(project):
        edit(project, "end_8 = 8", "end_8 = 80")
        project.commit(message="more\n\nCo-authored-by: Cy <cy@example.org>", author="bo")
        report = Codebase(project.path).reviewers(base="main")
    assert {row["reviewer"] for row in report.rows} & {"bo", "cy", "me"} == {"me"}
    assert "Left out, for making the change: bo, cy." in report.notes


def test_commits_that_the_warehouse_lacks_count_and_those_after_the_start_do_not(project):
    with branch(project, "main~5"):
        project.commit({"old.py": block("top").replace("= 7", "= 70")}, author="new")
        assert found(project, "old.py:9").keys() == {"ann", "new"}


def test_a_mass_edit_is_answered(project):
    with branch(project):
        project.write({f"made/{number}.txt": "x\n" for number in range(201)})
        edit(project, "end_8 = 8", "end_8 = 80")
        project.git("add", "-A")
        assert [*found(project, staged=True)][:2] == ["bo", "cy"]


def test_the_command_and_the_tool_give_the_same_people(project, run):
    printed = json.loads(run("reviewers", "core.py", "--top", 2, "--format", "json", cwd=project.path).stdout)
    reply = Reviewers(files=["core.py"], top=2).run(Codebase(project.path), project.path)
    assert reply.data["reviewers"] == printed
    assert "ann <ann@example.org>, last commit 2020-01-02" in run("reviewers", "core.py", cwd=project.path).stdout
    assert "Nothing has changed" in run("reviewers", cwd=project.path).stderr


def test_recent_work_and_people_who_are_around_count_for_more():
    now = datetime(2024, 1, 1)
    old, recent = now - timedelta(1500), now - timedelta(10)
    people = {"early": [old, recent], "gone": [old, old], "late": [old, recent]}
    work = [Work("lines", name, "a", name, recent if name == "late" else old, 1, 1) for name in people]
    evidence = Evidence(now, work, {name: Person("", [], times, False) for name, times in people.items()})
    assert [row["reviewer"] for row in rank(evidence, Authors.of([]))] == ["late", "early", "gone"]


def test_a_diffs_lines_are_numbered_as_before_it_and_a_place_is_found_by_its_text():
    diff = "--- a/f\n+++ b/f\n@@ -4,3 +4,4 @@\n four\n+new\n--- five\n+5\n six\n@@ -20 +21 @@\n-twenty\n+20\n"
    [spot] = spots.edited(Question(diff=diff))
    assert spot.lines == {4: 0.3, 5: 1, 6: 0.3, 20: 1}
    moved = spots.Spot("f", is_given=False, pointed=[(9, "b", 1)])
    assert moved.weights(["a", "b"]) == {1: 0.3, 2: 1}


def test_blame_gives_each_line_the_commit_that_wrote_it(repo):
    chance, lines = random.Random(3), []
    for number in range(12):
        at = chance.randint(0, len(lines))
        lines[at : at + chance.randint(0, 1)] = [f"filename {number} {part}" for part in range(3)]
        repo.commit({"a b.txt": "\n".join(lines)}, author=f"p{number}")
    wanted = chance.sample(range(1, len(lines) + 1), 15)
    origins = blame(Repository.open(repo.path), "HEAD", "a b.txt", wanted)
    assert {line: one.author for line, one in origins.items()} == {n: f"p{lines[n - 1].split()[1]}" for n in wanted}


def test_a_partial_clone_and_a_log_are_answered_from_their_commits(project, tmp_path):
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", "--filter=blob:none", f"file://{project.path}", str(tmp_path / "clone"))
    report = Codebase(tmp_path / "clone").reviewers(["core.py"])
    assert "cannot be traced" in " ".join(report.notes)
    assert {"ann", "bo"} <= {row["reviewer"] for row in report.rows}

    (tmp_path / "git.log").write_text("--abc1234--2020-01-01--Bo\n1\t0\ta.c\n")
    store = build(warehouse=tmp_path / "logged", logs=[tmp_path / "git.log"], learn=False, check_imports=False)
    [row] = Codebase(warehouse=store).reviewers(["a.c"]).rows
    assert (row["reviewer"], row["reasons"]) == ("Bo", ["1 commit to the changed files (a.c, last 2020-01)"])


def test_lines_are_traced_in_the_right_one_of_several_repositories(tmp_path, run):
    for name, author in (("api", "ann"), ("web", "bo")):
        Repo(tmp_path / name).commit({"core.py": block(name)}, author=author)
    run("build", tmp_path / "api", tmp_path / "web", "--warehouse", tmp_path / "both", "--count-lines")
    (tmp_path / "web/core.py").write_text(block("web").replace("= 5", "= 50"))
    held = ("--warehouse", tmp_path / "both", "--format", "json")
    first = json.loads(run("reviewers", *held, cwd=tmp_path / "web").stdout)[0]
    assert first["reviewer"] == "bo"
    assert "7 lines at or beside the change (web/core.py" in first["reasons"][0]
    owners = json.loads(run("report", "owners", *held).stdout)
    assert [(row["entity"], row["main_author"], row["lines"]) for row in owners] == [
        ("api/core.py", "ann", 13),
        ("web/core.py", "bo", 13),
    ]


def test_a_bots_line_has_an_earlier_author_unless_the_file_is_generated(repo):
    for version, author in ((1, "ann"), (2, "fixer[bot]")):
        repo.commit(dict.fromkeys(("deps.lock", "deps.py"), f"library = {version}\n"), author=author)
    evidence, _ = evidence_for(Codebase(repo.path), ["deps.lock", "deps.py"], staged=False, base=None)
    assert [(work.author, work.path) for work in evidence.work if work.kind == "lines"] == [("ann", "deps.py")]
