"""How warnings reach a hook and a pull request: exit statuses, formats, and the Action against a mock of GitHub."""

import csv
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import yaml

from coupdate import Codebase
from coupdate.cli.answers.markdown import markdown
from coupdate.ranking.answering.results import Answer, Suggestion
from coupdate.server import replies
from repos import Repo

ROOT = Path(__file__).parents[2]
LIBRARY = "import os\n\n\ndef read_rows(path):\n    return os.stat(path)\n"
RENAMED = LIBRARY.replace("read_rows", "load_rows")
USER = "from lib import read_rows\n\n\ndef main():\n    return read_rows({})\n"


@pytest.fixture(scope="module")
def checked_out(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("pull"))
    repo.commit({"lib.py": LIBRARY, "app.py": USER, "notes.txt": "a\n"})
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    return repo


@pytest.fixture
def repo(checked_out):
    checked_out.git("reset", "-q", "--hard")
    checked_out.write({"lib.py": RENAMED})
    return checked_out


def test_only_a_broken_line_fails_on_broken(repo, run):
    result = run("check", "--fail-on", "broken", cwd=repo.path, status=1)
    assert "broken app.py:5 in main\n       | return read_rows({})\n" in result.stdout
    repo.write(
        {"lib.py": LIBRARY, "app.py": USER.replace("read_rows({})", "1").replace("from lib import read_rows", "")}
    )
    assert "whose last use this change removes" in run("check", "--fail-on", "broken", cwd=repo.path).stdout
    run("check", "--fail", cwd=repo.path, status=1)
    run("check", "--fail-on", "likely", cwd=repo.path, status=1)


def test_suggest_begins_with_what_is_broken(repo, run):
    answer = json.loads(run("suggest", "--format", "json", cwd=repo.path).stdout)
    assert [(answer[name][0]["path"], answer[name][0]["level"]) for name in answer] == [("app.py", "broken")] * 2


def test_an_agent_reads_the_broken_lines_first(repo):
    first, second, *_ = replies.checked(Codebase(repo.path).check(), 10).lines
    assert first.startswith("100% !broken app.py:1 `from lib import read_rows`: still imports")
    assert second.startswith("100% !broken app.py:5 in main ")


def test_csv_has_a_row_for_the_file_and_for_each_line(repo, run):
    rows = csv.DictReader(run("check", "--format", "csv", cwd=repo.path).stdout.splitlines())
    assert [row["line"] for row in rows if row["level"] == "broken"] == ["", "1", "5"]


def test_sarif_and_annotations_stand_on_the_causing_edit(repo, run):
    def place(location):
        physical = location["physicalLocation"]
        return physical["artifactLocation"]["uri"], physical["region"]["startLine"]

    (report,) = json.loads(run("check", "--format", "sarif", cwd=repo.path).stdout)["runs"]
    broken = [one for one in report["results"] if one["level"] == "error"]
    assert {place(one["locations"][0]) for one in broken} == {("lib.py", 4)}
    assert [place(related) for one in broken for related in one["relatedLocations"]] == [("app.py", 1), ("app.py", 5)]
    assert broken[0]["message"]["text"].startswith("This breaks [app.py:1](1): still imports `read_rows`")
    assert len({one["partialFingerprints"]["primaryLocationLineHash"] for one in broken}) == len(broken)
    assert all(rule["help"]["text"] and rule["fullDescription"]["text"] for rule in report["tool"]["driver"]["rules"])
    commands = run("check", "--format", "github", cwd=repo.path).stdout.splitlines()
    assert commands[0].startswith("::error file=lib.py,line=4,title=Broken::This breaks app.py:1")
    assert any(line.startswith("::error file=app.py,line=5,") for line in commands)


@pytest.mark.parametrize(
    ("reason", "shown"),
    [
        ("still uses `a_b`, which is in src/a.py", "still uses `a_b`, which is in `src/a.py`"),
        ('in "Fix #1 for @all <b> ![i](x)"', 'in "Fix `#1` for `@all` `<b>` `![i](x)"`'),
        ("has `x` (src/a.py:2)", "has `x` (`src/a.py:2`)"),
        ("a ` b www.example.org *c*", "a `` ` `` b `www.example.org` `*c*`"),
    ],
)
def test_markdown_shows_code_as_code_and_nothing_as_markup(reason, shown):
    text = markdown(Answer([Suggestion("a.py", 0.5, True, [reason])]), "check")
    assert f"\n  - {shown}\n" in text


class GitHub(BaseHTTPRequestHandler):
    """The calls on comments, as GitHub answers them for a workflow's token."""

    def answer(self):
        comments, body = self.server.comments, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, reply = 200, None
        if self.path == "/user" or (self.command != "GET" and self.headers["Authorization"] != "Bearer write"):
            status = 403
        elif self.command == "GET":
            page = int(self.path.removeprefix("/repos/o/r/issues/7/comments?per_page=100&page="))
            reply = list(comments.values())[100 * (page - 1) : 100 * page]
        elif self.command == "POST":
            number = max(comments) + 1
            comments[number] = {"id": number, "user": {"type": "Bot"}, **json.loads(body)}
        elif self.command == "PATCH":
            comments[int(self.path.removeprefix("/repos/o/r/issues/comments/"))].update(json.loads(body))
        else:
            del comments[int(self.path.removeprefix("/repos/o/r/issues/comments/"))]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = do_DELETE = answer


@pytest.fixture
def github():
    with HTTPServer(("127.0.0.1", 0), GitHub) as server:
        server.comments = {n: {"id": n, "user": {"type": "User"}, "body": "<!-- coupdate -->"} for n in range(100)}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_action_keeps_one_comment_and_none_on_a_clean_change(repo, github, tmp_path):
    (step,) = [
        one for one in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"] if one.get("id") == "check"
    ]
    python = tmp_path / "coupdate/bin/python"  # stands for the installed copy, and finds the code under test
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nshift\nPYTHONPATH="{ROOT / "models_py"}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    (tmp_path / "event").write_text(json.dumps({"pull_request": {"number": 7, "base": {"ref": "main"}}}))
    environment = {
        **os.environ,
        **{f"GITHUB_{name}": str(tmp_path / name.lower()) for name in ("OUTPUT", "STEP_SUMMARY")},
        "GITHUB_EVENT_PATH": str(tmp_path / "event"),
        "GITHUB_API_URL": f"http://127.0.0.1:{github.server_port}",
        "GITHUB_REPOSITORY": "o/r",
        "GITHUB_ACTION_PATH": str(ROOT),
        "RUNNER_TEMP": str(tmp_path),
        "no_proxy": "127.0.0.1",
    }

    def act(token="write", fail_on="broken"):
        inputs = {"TOKEN": token, "FAIL_ON": fail_on, "COMMENT": "true"}
        assert inputs.keys() == step["env"].keys()
        done = subprocess.run(
            ["bash", "-ec", step["run"]], cwd=repo.path, env=environment | inputs, capture_output=True
        )
        return done.returncode, {n: one["body"] for n, one in github.comments.items() if n >= 100}, done.stdout

    status, comments, output = act(token="read")
    assert (status, comments) == (1, {})
    assert b"The comment was not written" in output
    assert "`app.py:5`" in (tmp_path / "step_summary").read_text()
    assert "`app.py:1`" in act()[1][100]
    repo.write({"app.py": USER.replace("read_rows", "load_rows", 1)})
    status, comments, _ = act(fail_on="never")
    assert (status, list(comments)) == (0, [100])
    assert "`app.py:5`" in comments[100]
    assert "`app.py:1`" not in comments[100]
    repo.git("reset", "-q", "--hard")
    assert act()[:2] == (0, {})
    assert len(github.comments) == 100
    assert json.loads(Path((tmp_path / "output").read_text().split()[-1].removeprefix("sarif=")).read_text())["runs"]


def test_the_action_builds_on_a_branch_and_counts_the_changes_that_land(repo, tmp_path):
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    (step,) = [one for one in steps if one.get("name") == "Build the warehouse"]
    command = tmp_path / "coupdate/bin/coupdate"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nPYTHONPATH="{ROOT / "models_py"}" exec "{sys.executable}" -m coupdate "$@"\n')
    command.chmod(0o755)
    environment = os.environ | {"RUNNER_TEMP": str(tmp_path)}
    for number in range(2):  # the first of them breaks lines, which is no reason to fail here
        repo.commit({"notes.txt": f"{number}\n"})
        subprocess.run(["bash", "-ec", step["run"]], cwd=repo.path, env=environment, check=True)
    ledger = json.loads((tmp_path / "coupdate-warehouse/warehouse.checks.json").read_text())
    assert ledger["balance"] == pytest.approx(0.85 * 0.05 - 1)
    assert list(ledger["waiting"].values()) == [False]
