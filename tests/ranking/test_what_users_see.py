"""Reasons, headings and dismissed warnings, and the questions that do not come from git."""

import json
import shutil
import tomllib

import pytest

from coupdate import Codebase, CoupdateError, Question
from coupdate.ranking.answering.wording import cited_update, is_telling
from coupdate.server import replies
from repos import Repo

RETRY = "    delay = min(base_delay * 2**attempt, MAX_BACKOFF_SECONDS)\n    sleep_with_jitter(delay, spread=0.25)\n"
FILLER = "".join(f"def net_{n}(item):\n    return item.net{n}\n\n\n" for n in range(12))
NET = f"def upload(attempt):\n{RETRY}\n\n{FILLER}def download(attempt):\n{RETRY}"
LIBRARY = "import os\n\n\ndef read_rows(path):\n    return os.stat(path)\n\n\nROWS = read_rows('.')\n"
USER = "import os\nfrom lib import read_rows\n\n\ndef main():\n    return read_rows(os.sep)\n"


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("seen"))
    for path, text in {"net.py": NET, "lib.py": LIBRARY, "app.py": USER}.items():
        repo.commit({path: text}, f"Add {path}")
    for _ in range(10):
        repo.touch("db/schema.sql", "fields.cfg")
        repo.touch("README.md")
    Codebase(repo.path).suggest(["lib.py"])
    return repo


@pytest.fixture
def copy(indexed, tmp_path):
    repo = Repo(shutil.copytree(indexed.path, tmp_path / "copy"), init=False)
    repo.clock = indexed.clock
    return repo


def edit_one_copy(repo, text=NET):
    repo.write({"net.py": text.replace("2**attempt, MAX_BACKOFF_SECONDS", "3**attempt, attempt.ceiling()", 1)})


def broken(answer):
    return [(one.path, one.line) for one in answer.places if one.level == "broken"]


@pytest.mark.parametrize(
    ("name", "line", "telling"),
    [
        ("get_flag", "# see get_flag for more", True),
        ("dirhtml", "  builder: dirhtml", True),
        ("dirhtml", "We build with ``dirhtml`` and others", True),
        ("property", "@property", False),
        ("os", "import os", False),
        ("func", "def func(x):", False),
        ("__init__", "def __init__(self):", False),
        ("environments", "It works in most environments that we know.", False),
        ("implicitly", "x = 1  // implicitly", False),
    ],
)
def test_a_keyword_or_a_word_of_prose_is_no_reason(name, line, telling):
    assert is_telling(name, line) is telling


def test_a_long_subject_is_cut_between_words():
    assert cited_update("a" * 40, "word " * 20) == f'aaaaaaa "{"word " * 11}word…"'


def test_a_reason_cites_the_line_or_commit_that_proves_it_and_nothing_pads_it(copy):
    copy.write({"lib.py": LIBRARY.replace("(path):\n    return os.stat(path)", "(file):\n    return open(file)")})
    first = Codebase(copy.path).suggest().suggestions[0]
    assert first.path == "app.py"
    assert "line 6 mentions `read_rows`, like a changed line in lib.py" in first.reasons
    assert ("mentions", "read_rows", "app.py", 6) in [(e.kind, e.name, e.path, e.line) for e in first.evidence]
    assert not any("`os`" in reason for reason in first.reasons)
    partner = Codebase(copy.path).suggest(["db/schema.sql"]).suggestions[0]
    last = copy.git("rev-parse", "HEAD~")
    assert partner.reasons == [f"changed together in 10 of the 10 updates to db/schema.sql, last in {last[:7]}"]
    assert partner.evidence[0].commit == last


def test_a_warning_and_a_percentage_never_share_a_heading(copy, run):
    copy.write({"README.md": "A comma,\n"})
    assert run("suggest", cwd=copy.path).stdout.startswith("None of these seems forgotten. If the change goes further")
    copy.write({"db/schema.sql": "more\n"})
    warned, others, *_ = run("suggest", cwd=copy.path).stdout.split("\n\n")
    assert warned.startswith("This change may have forgotten:\nlikely fields.cfg")
    assert "%" not in warned
    assert others.startswith("If the change goes further, the chance that it needs each file:")
    assert "likely" not in others


def test_a_dismissed_line_stays_so_when_it_moves_and_in_every_format(copy, run):
    edit_one_copy(copy)
    result = run("check", cwd=copy.path)
    assert "likely net.py:55" in result.stdout
    assert "coupdate dismiss" in result.stderr
    run("dismiss", "../net.py:55", cwd=copy.path / "db")
    assert '{path = "net.py", when = "net.py", text = "delay = ' in (copy.path / "coupdate.toml").read_text()
    for name in ("table", "json", "csv", "markdown", "sarif", "github"):
        assert "net.py" not in run("check", "--fail", "--format", name, cwd=copy.path).stdout
    moved = "import time\n" * 30 + NET.replace("    ", "  ")
    copy.commit({"net.py": moved})
    edit_one_copy(copy, moved)
    codebase = Codebase(copy.path)
    assert replies.checked(codebase.check(), 10).lines == ["Nothing seems forgotten."]
    assert [(one.line, one.warn) for one in codebase.suggest(top=1).places] == [(85, False)]
    (copy.path / "coupdate.toml").unlink()
    assert [one.line for one in codebase.check().places] == [85]


@pytest.mark.parametrize("renamed", ["in the change", "in a commit", "before a build"])
def test_a_dismissal_follows_a_renamed_file(copy, renamed):
    copy.write({"lib.py": LIBRARY.replace("read_rows", "load_rows")})
    codebase = Codebase(copy.path)
    codebase.dismiss("app.py:2")
    copy.git("mv", "app.py", "main.py")
    if renamed != "in the change":
        copy.git("commit", "-m", "Rename the app")
    if renamed == "before a build":
        codebase.build()
    assert broken(codebase.check()) == [("main.py", 6)]


@pytest.mark.parametrize(
    "before",
    [
        "# ours\r\n[check]\r\nfalse_alarm_rate = 0.05 # why\r\n\r\n[background]\r\nenabled = false",
        "\ufeffcheck = { false_alarm_rate = 0.05 } # why\n",
        "check.false_alarm_rate = 0.05 # why\nbackground.enabled = false\n",
        '[check]\ndismissed = [{ path = "a", when = "b" }] # why\n',
        '[[check.dismissed]]\npath = "a" # why\nwhen = "b"\n[background]\nenabled = false\n',
    ],
)
def test_a_dismissed_file_is_added_to_the_settings_as_they_are_written(copy, before):
    (copy.path / "coupdate.toml").write_bytes(before.encode())
    copy.write({"db/schema.sql": "more\n"})
    codebase = Codebase(copy.path)
    codebase.dismiss("fields.cfg")
    after = (copy.path / "coupdate.toml").read_bytes().decode()
    expected = tomllib.loads(before.lstrip("\ufeff"))
    expected["check"].setdefault("dismissed", []).append({"path": "fields.cfg", "when": "db/schema.sql"})
    assert tomllib.loads(after) == expected
    assert "# why" in after
    assert after.count("\r\n") == after.count("\n") * ("\r" in before)
    assert codebase.check().suggestions == []


def test_a_dismissed_file_is_still_warned_about_the_other_way_round(copy):
    copy.write({"coupdate.toml": '[[check.dismissed]]\npath = "fields.cfg"\nwhen = "db/schema.sql"\n'})
    copy.write({"fields.cfg": "more\n"})
    assert [one.path for one in Codebase(copy.path).check().suggestions] == ["db/schema.sql"]


def test_a_broken_line_is_dismissed_only_by_itself(copy, tmp_path):
    copy.write({"coupdate.toml": '[[check.dismissed]]\npath = "app.py"\nwhen = "lib.py"\n'})
    copy.write({"lib.py": LIBRARY.replace("read_rows", "load_rows")})
    codebase = Codebase(copy.path)
    with pytest.raises(CoupdateError, match=r"with its line: app\.py:2"):
        codebase.dismiss("app.py")
    with pytest.raises(CoupdateError, match=r"no warning about app\.py:3"):
        codebase.dismiss("app.py:3")
    codebase.dismiss("app.py:2")
    assert 'text = "from lib import read_rows"\nname = "read_rows"' in (copy.path / "coupdate.toml").read_text()
    assert broken(codebase.check()) == [("app.py", 6)]
    copy.git("add", "-A")
    assert broken(codebase.check(staged=True)) == [("app.py", 6)]
    outside = (copy.path / "coupdate.toml").rename(tmp_path / "outside.toml")
    (copy.path / "coupdate.toml").symlink_to(outside)
    with pytest.raises(CoupdateError, match="outside the repository"):
        codebase.dismiss("app.py:6")


def test_a_given_diff_is_searched_for_what_it_breaks_whether_or_not_it_is_applied(copy):
    copy.write({"lib.py": "# One\n# Two\n" + LIBRARY.replace("def read_rows", "def load_rows")})
    diff, codebase = copy.git("diff") + "\n", Codebase(copy.path)
    assert sorted(broken(codebase.suggest(diff=diff))) == [("app.py", 2), ("lib.py", 10)]
    copy.git("checkout", "lib.py")
    assert sorted(broken(codebase.suggest(diff=diff))) == [("app.py", 2), ("lib.py", 8)]
    copy.write({"lib.py": "def read_rows(*paths):\n    return []\n"})
    assert broken(codebase.suggest(diff=diff)) == []
    copy.git("checkout", "lib.py")
    copy.git("mv", "lib.py", "store.py")
    diff = copy.git("diff", "HEAD") + "\n"
    assert broken(codebase.suggest(diff=diff)) == [("app.py", 2)]
    copy.git("reset", "--hard")
    assert broken(codebase.suggest(diff=diff)) == [("app.py", 2)]


def test_a_batch_with_places_answers_as_suggest_does(copy, run):
    copy.write({"lib.py": LIBRARY.replace("read_rows", "load_rows")})
    diff = copy.git("diff") + "\n"
    lines = [{"files": ["net.py:2"]}, {"diff": diff}, {"files": ["db/shema.sql"]}, {}]
    stdin = "\n".join(map(json.dumps, lines))
    output = run("suggest", "--batch", "-", "--places", cwd=copy.path / "db", stdin=stdin).stdout
    by_line, by_diff, *others = map(json.loads, output.splitlines())
    assert by_line == json.loads(run("suggest", "net.py:2", "--format", "json", cwd=copy.path).stdout)
    assert by_line["places"][0]["line"] == 55
    assert by_diff["places"][0]["level"] == "broken"
    assert len(others) == 2
    assert next(Codebase(copy.path).suggest_many([Question(diff=diff)])).places == []


def test_a_file_is_asked_about_alone_unless_the_branch_is_named_too(copy):
    copy.git("checkout", "-qb", "topic")
    copy.commit({"fields.cfg": "done\n"})
    codebase = Codebase(copy.path)
    assert codebase.suggest(["db/schema.sql"]).suggestions[0].path == "fields.cfg"
    with_branch = codebase.suggest(["db/schema.sql"], base="main").suggestions
    assert with_branch and "fields.cfg" not in [one.path for one in with_branch]
