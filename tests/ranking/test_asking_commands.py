"""What `suggest` and `check` print, and when."""

import io
import json
import os
import shutil
import subprocess
import sys

import pytest

import coupdate
from coupdate.ranking.answering.batch import read_groups
from repos import Repo


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("built"))
    for _ in range(10):
        repo.touch("db/schema.sql", "conf/fields.cfg", "CHANGES")
        repo.touch("README.md")
        repo.touch("src/other.py")
    coupdate.build(repo.path)
    return repo


@pytest.fixture
def copy(built, tmp_path):
    repo = Repo(shutil.copytree(built.path, tmp_path / "copy"), init=False)
    repo.clock = built.clock
    return repo


def ask(run, repo, *args, cwd="", **options):
    return json.loads(run(*args, "--format", "json", cwd=repo.path / cwd, **options).stdout)


def test_suggest_reads_the_working_tree_and_cites_its_evidence(copy, run):
    copy.write({"db/schema.sql": "more\n"})
    answer = ask(run, copy, "suggest")
    assert answer == ask(run, copy, "suggest", "--diff", "-", stdin=copy.git("diff"))
    assert answer == ask(run, copy, "suggest", "--diff", "-", stdin=copy.git("diff", "--relative=db"), cwd="db")
    assert answer.keys() == {"suggestions", "places"}
    assert all(len(one["reasons"]) == len(one["evidence"]) for one in answer["suggestions"])
    cited = {(one["kind"], one["path"], one["commit"]) for one in answer["suggestions"][0]["evidence"]}
    assert ("changed_together", "db/schema.sql", copy.git("rev-parse", "HEAD~2")) in cited
    assert "- `conf/fields.cfg:1`" in run("suggest", "--format", "markdown", cwd=copy.path).stdout
    assert ask(run, copy, "suggest", "--staged")["notes"] == ["Nothing has changed."]


def test_what_the_branch_has_committed_is_not_forgotten(copy, run):
    copy.git("checkout", "-qb", "topic")
    copy.write({"db/schema.sql": "more\n"})
    assert len(ask(run, copy, "check", "--fail", status=1)["suggestions"]) == 2
    assert len(ask(run, copy, "check", "--top", 1)["suggestions"]) == 1
    copy.git("stash")
    copy.touch("CHANGES", "conf/fields.cfg")
    copy.git("stash", "pop")
    copy.git("add", "-A")
    for base in ([], ["--base", "main"]):
        assert ask(run, copy, "check", "--staged", "--fail", *base) == {
            "suggestions": [],
            "places": [],
            "checked": True,
        }


@pytest.mark.parametrize("name", ["table", "csv", "json", "markdown", "sarif", "github"])
def test_every_format_says_what_was_not_checked(repo, run, name):
    repo.touch("a.txt")
    repo.write({f"{number}.txt": "x\n" for number in range(201)})
    repo.git("add", "-A")
    result = run("check", "--fail", "--format", name, cwd=repo.path)
    assert "mass edit" in (result.stderr if name in ("table", "csv") else result.stdout)
    assert "seems forgotten" not in result.output
    if name == "json":
        assert json.loads(result.stdout)["checked"] is False


def test_a_batch_answers_a_line_before_the_next_is_written(built):
    command = [sys.executable, "-m", "coupdate", "suggest", "--batch", "-", "--top", "1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=built.path, bufsize=0, **pipes) as process:
        for path in ("CHANGES", "db/schema.sql"):
            process.stdin.write(b'{"files": ["%s", "conf/fields.cfg"]}\n' % path.encode())
            (found,) = json.loads(process.stdout.readline())["suggestions"]
            assert {found["path"], path} == {"CHANGES", "db/schema.sql"}
        process.stdin.write(b"{\n")
        assert process.wait(60) == 2  # though its input is still open
        assert b"line 3" in process.stderr.read()


@pytest.mark.parametrize("bad", ["{", json.dumps({"diff": "--- /x/y\n+++ /x/y\n@@ -1 +1 @@\n-a\n+b\n"})])
def test_a_bad_line_loses_no_answer_before_it(built, run, bad):
    result = run("suggest", "--batch", "-", cwd=built.path, stdin='{"files": ["CHANGES"]}\n' * 2 + bad, status=2)
    assert len(result.stdout.splitlines()) == 2


def test_lines_that_wait_in_a_pipe_come_together():
    reading, writing = os.pipe()
    os.write(writing, b'{"about": "x"}\n' * 1000)
    with os.fdopen(reading, "rb") as pipe:
        groups = read_groups(pipe)
        assert len(next(groups)) == 1000
        os.close(writing)
        assert list(groups) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_batch_may_arrive_a_byte_at_a_time(monkeypatch, encoding, ending):
    monkeypatch.setattr("coupdate.ranking.answering.batch._PIECE_BYTES", 1)
    monkeypatch.setattr("coupdate.ranking.answering.batch._PIECES_AHEAD", 1)
    groups = read_groups(io.BytesIO(ending.join(['{"about": "ü"}', '{"about": "错"}', "{"]).encode(encoding)))
    assert [next(groups)[0].about, next(groups)[0].about] == ["ü", "错"]
    with pytest.raises(coupdate.CoupdateError, match="line 3:"):
        next(groups)


@pytest.mark.parametrize("places", [False, True])
def test_a_batch_follows_a_renamed_file(repo, places):
    for _ in range(3):
        repo.touch("old.py", "partner.txt")
        repo.touch("busy.txt")
    repo.rename("old.py", "new.py")
    questions = [coupdate.Question(["new.py"]), coupdate.Question(["old.py"])]
    new, old = coupdate.Codebase(repo.path).suggest_many(questions, places=places)
    assert old.suggestions == new.suggestions
    assert (old.suggestions[0].path, old.notes, new.notes) == ("partner.txt", ["old.py is now new.py."], [])
