"""Logs that the real git writes, under its common settings and options, and of odd commits."""

from datetime import datetime

import pytest
from log_samples import changes, read

from coupdate.errors import CoupdateError
from repos import Repo

LAYOUTS = {"git": "--pretty=format:[%h] %aN %ad %s", "git2": "--pretty=format:--%h--%ad--%aN"}


def log_of(repo, folder, *options, layout="git", setting="log.mailmap=true"):
    return read(folder, repo.git("-c", setting, "log", "--date=iso", LAYOUTS[layout], *options))


def text(name):
    return "".join(f"{name} has line number {n}\n" for n in range(20))


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("copied"))
    repo.commit({"src/first.py": text("first"), "old.py": text("old"), "aé\u00a0": "x\n"})
    repo.commit({"src/first.py": text("first") + "more\n", "src/second.py": text("first")})
    repo.commit({"old.py": None, "one.py": text("old"), "two.py": text("old")})
    repo.commit({"aé\u00a0": None})
    return repo


STORY = [
    {"A src/first.py", "A old.py", "A aé\u00a0"},
    {"M src/first.py", "A src/second.py"},
    {"A one.py", "R old.py two.py"},
    {"D aé\u00a0"},
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("options", ["--numstat --summary", "--name-status", "--raw", "--numstat --stat --summary"])
@pytest.mark.parametrize("setting", ["color.ui=always", "core.abbrev=4", "core.quotePath=false"])
def test_a_copy_is_an_addition_in_every_listing(copied, tmp_path, layout, options, setting):
    assert changes(log_of(copied, tmp_path, "-C", *options.split(), layout=layout, setting=setting)) == STORY


def test_a_copy_is_told_from_a_rename_without_a_summary(copied, tmp_path):
    assert changes(log_of(copied, tmp_path, "--numstat", setting="diff.renames=copies"))[1:3] == STORY[1:3]


def test_a_summary_tells_a_copy_of_an_unchanged_file_and_a_name_with_an_arrow(repo, tmp_path):
    repo.commit({"first.py": text("first"), "a => b": "x\n"})
    repo.commit({"second.py": text("first"), "a => b": "y\n"})
    assert changes(log_of(repo, tmp_path, "--numstat", "--summary", "--find-copies-harder")) == [
        {"A first.py", "A a => b"},
        {"A second.py", "M a => b"},
    ]


def test_names_alone(copied, tmp_path):
    assert changes(log_of(copied, tmp_path, "--name-only"))[1] == {"M src/first.py", "M src/second.py"}


@pytest.mark.parametrize(
    "options", ["--stat", "--shortstat", "-s", "-p", "--numstat --graph", "--numstat --date=default", "--oneline"]
)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_log_that_cannot_be_read_names_the_command(copied, tmp_path, layout, options):
    with pytest.raises(CoupdateError, match="again with: git log --numstat"):
        log_of(copied, tmp_path, *options.split(), layout=layout)


@pytest.fixture(scope="module")
def merged(tmp_path_factory):
    """A merge after main had moved on, and one where it had not."""
    repo = Repo(tmp_path_factory.mktemp("merged"))
    repo.commit({"a": text("a"), "b": text("b")})
    for moves_on in (True, False):
        repo.git("checkout", "-qB", "side")
        repo.touch("a", "b")
        repo.touch("a")
        repo.git("checkout", "-q", "main")
        if moves_on:
            repo.commit({"c": text("c")}, "Merge two lists")
        repo.git("merge", "-q", "--no-ff", "--no-commit", "side")
        repo.commit(message="Merge branch 'side'")
    return repo


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        ("git", "--numstat -m"),
        ("git2", "--numstat -m"),
        ("git", "--numstat -m --reverse"),
        ("git", "--numstat -c"),
        ("git", "--numstat --diff-merges=first-parent"),
        ("git", "--name-status -m"),
    ],
)
def test_merges_that_list_files_count_nothing_twice(merged, tmp_path, layout, options):
    plain = log_of(merged, tmp_path, options.split()[0], layout=layout)
    assert plain.updates.height == 6
    assert log_of(merged, tmp_path, *options.split(), layout=layout).changes.equals(plain.changes)


def test_a_log_of_first_parents_keeps_its_merges(merged, tmp_path):
    assert changes(log_of(merged, tmp_path, "--numstat", "-m", "--first-parent"))[2:] == [{"M a", "M b"}] * 2


def test_merges_that_cannot_be_told_apart_are_refused(tmp_path):
    commits = [("f", "1 0 a"), ("f", "1 0 b"), ("e", "7 0 a"), ("d", "7 0 a"), ("c", "1 0 b"), ("b", "1 0 b")]
    with pytest.raises(CoupdateError, match="without -m"):
        read(tmp_path, "".join(f"--{name}--2020-01-01--Bo\n{line}\n\n" for name, line in commits))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dates", ["--date=iso", "--date=short", "--date=iso-strict"])
def test_odd_commits_do_not_spoil_a_log(repo, tmp_path, layout, dates):
    repo.touch("first")
    clocks = ["1312735823 --700", "1312735823 +51800", "1312735823 +9999", "99999999999999 +0000", "-5 +0000", ""]
    for number, author in enumerate([*(f" <a@example.org> {clock}" for clock in clocks), "nobody"]):
        repo.write({f"odd{number}": "x\n"})
        repo.git("add", "-A")
        commit = (
            f"tree {repo.git('write-tree')}\nparent {repo.git('rev-parse', 'HEAD')}\nauthor {author}\n"
            "committer a <a@example.org> 1600000000 +0000\n"
            "gpgsig -----BEGIN SSH SIGNATURE-----\n x\n -----END SSH SIGNATURE-----\n\n"
            + "odd\r\f[abc] x"
            * (number % 2)
        )
        made = repo.git("hash-object", "-t", "commit", "-w", "--stdin", "--literally", stdin=commit.encode())
        repo.git("update-ref", "HEAD", made)
    for _ in range(3):
        repo.touch("last")
    log = log_of(repo, tmp_path, "--numstat", dates, layout=layout, setting="log.showSignature=true")
    assert log.changes["path"].to_list() == ["first", *(f"odd{number}" for number in range(7)), *["last"] * 3]
    assert log.updates["updated_at"][1] == log.updates["updated_at"][0]
    assert log.updates["landed_at"].max() < datetime(2021, 1, 1)
    assert "no usable date" in log.notes[0]


def test_a_merge_may_have_the_title_of_its_pull_request(tmp_path):
    commits = [
        ("e", "Mend (#2)", "3 1 a"),
        ("d", "Mend", "3 1 a"),
        ("c", "Merge x", "1 0 a"),
        ("c", "Merge x", "1 0 b"),
    ]
    commits += [("b", "Squashed (#1)", "1 0 b"), ("a", "Start", "1 0 a")]
    log = read(tmp_path, "".join(f"[{name}] Bo 2020-01-01 {subject}\n{line}\n\n" for name, subject, line in commits))
    assert log.updates["update_id"].to_list() == ["a", "b", "d"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_notes_are_no_history(repo, tmp_path, layout):
    repo.touch("a.c")
    repo.git("notes", "add", "-m", "reviewed")
    repo.touch("b.c")
    repo.git("notes", "--ref=review", "add", "-m", "fine")
    found = changes(log_of(repo, tmp_path, "--all", "--name-status", layout=layout))
    assert found == [{"A a.c"}, {"A b.c"}]


def test_a_stash_is_no_history(repo, tmp_path):
    repo.touch("a.c")
    repo.write({"a.c": "staged\n", "new.c": "untracked\n"})
    repo.git("add", "a.c")
    repo.git("stash", "--include-untracked")
    assert changes(log_of(repo, tmp_path, "--all", "--name-status")) == [{"A a.c"}]
