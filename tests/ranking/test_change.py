"""What counts as the change, on real repositories. No warehouse is needed."""

import os
import shutil
import sys

import pytest

from coupdate import CoupdateError
from coupdate.git import Repository
from coupdate.ranking.answering.change import branch_start, read_change
from coupdate.sources.git.pending import dirty_paths
from repos import Repo

MANY = {f"bulk/{number}.txt": f"{number}\n" for number in range(201)}


def change_of(repo, staged=False, base=None):
    return read_change(Repository.open(repo.path), staged=staged, base=base)


def given(repo, **options):
    return sorted(change_of(repo, **options).question.given)


def dirty(repo, commit="HEAD"):
    return dirty_paths(Repository.open(repo.path), commit)


def clone_of(origin, *options):
    origin.git("clone", "-q", *options, ".", origin.path.with_name("clone"))
    clone = Repo(origin.path.with_name("clone"), init=False)
    clone.clock = origin.clock
    return clone


def touch_all(repo):
    for file in repo.path.glob("*.*"):
        os.utime(file, (1e9, 1e9))


@pytest.fixture
def origin(repo):
    repo.touch("code.py", "CHANGES", "other.py")
    repo.touch("other.py")
    return repo


@pytest.fixture
def clone(origin):
    return clone_of(origin)


@pytest.mark.parametrize("pushed_as", [None, "topic", "me/topic"])
def test_the_change_is_the_whole_branch(clone, pushed_as):
    start = clone.git("rev-parse", "HEAD")
    clone.git("checkout", "-qb", "topic")
    head = clone.touch("CHANGES")
    if pushed_as:
        clone.git("push", "-qu", "origin", f"topic:{pushed_as}")
    assert given(clone) == ["CHANGES"]
    clone.write({"code.py": "new\n", "other.py": "unstaged\n", "new.py": "x\n"})
    clone.git("add", "code.py")
    assert given(clone, staged=True) == given(clone, staged=True, base="main") == ["CHANGES", "code.py"]
    assert given(clone) == ["CHANGES", "code.py", "new.py", "other.py"]
    assert given(clone, staged=True, base="HEAD") == ["code.py"]
    assert change_of(clone).start == branch_start(Repository.open(clone.path), head) == start


@pytest.mark.parametrize("name", ["develop", "release/2.1", "3.x"])
def test_a_long_lived_branch_is_no_change_but_may_be_a_base(origin, name):
    origin.git("checkout", "-qb", name)
    origin.touch("CHANGES")
    origin.git("checkout", "-q", "main")
    clone = clone_of(origin)
    clone.git("checkout", "-q", name)
    assert change_of(clone).notes == ["Nothing has changed."]
    clone.git("checkout", "-qb", "topic")
    clone.touch("code.py")
    assert given(clone) == ["code.py"]
    clone.git("checkout", "-q", "--detach")
    assert given(clone) == ["code.py"]


def test_the_default_branch_may_have_any_name_and_an_upstream_is_a_base(origin):
    origin.git("branch", "-m", "mainline")
    clone = clone_of(origin)
    clone.git("checkout", "-qb", "first")
    clone.touch("CHANGES")
    assert given(clone) == ["CHANGES"]
    clone.git("checkout", "-qb", "second", "--track", "first")
    clone.touch("code.py")
    assert given(clone) == ["code.py"]


def test_unpushed_commits_on_the_default_branch_are_done(origin, clone):
    head = clone.touch("CHANGES")
    assert given(clone) == ["CHANGES"]
    for repo, done in ((clone, {"CHANGES"}), (origin, set())):
        repo.write({"code.py": "new\n"})
        change = change_of(repo)
        assert (change.question.given, change.done, change.checked) == (["code.py"], done, True)
    assert change_of(clone).start == head


def test_what_a_merge_brings_from_the_base_is_not_the_change(origin):
    origin.git("checkout", "-qb", "topic")
    origin.touch("code.py")
    origin.git("checkout", "-q", "main")
    origin.touch("other.py")
    origin.git("checkout", "-q", "topic")
    origin.git("merge", "--no-commit", "main")
    assert given(origin, staged=True) == given(origin, base="main") == ["code.py"]
    origin.commit()
    assert given(origin) == ["code.py"]


def test_a_hook_sees_the_commit_that_is_amended(origin, tmp_path):
    origin.touch("CHANGES")
    seen, hook = tmp_path / "seen", origin.path / ".git/hooks/pre-commit"
    hook.write_text(
        f"#!{sys.executable}\nfrom pathlib import Path\nfrom coupdate.git import Repository\n"
        "from coupdate.ranking.answering.change import read_change\n"
        "change = read_change(Repository.open(Path.cwd()), staged=True, base=None)\n"
        f"Path({str(seen)!r}).write_text(' '.join(change.question.given))\n"
    )
    hook.chmod(0o755)
    origin.write({"code.py": "new\n"})
    origin.git("commit", "-qa", "--amend", "--no-edit", date="2021-01-01T00:00:00Z")
    assert seen.read_text() == "CHANGES code.py"
    origin.touch("other.py")
    assert seen.read_text() == "other.py"
    origin.write({"code.py": "in the same second\n"})
    origin.git("commit", "-qam", "--amend")
    assert seen.read_text() == "code.py"
    origin.write({"other.py": "new\n"})
    origin.git("-c", "alias.redo=commit --amend", "redo", "-qa", "--no-edit", "--date=2022-01-01")
    assert seen.read_text() == "code.py other.py"
    origin.write({"code.py": "again\n"})
    origin.git("commit", "-qa", "--amend", "--no-edit", "--reset-author", date="2023-01-01T00:00:00Z")
    assert seen.read_text() == "code.py other.py"


def test_on_a_long_branch_the_pending_part_is_still_checked(origin):
    origin.git("checkout", "-qb", "topic")
    head = origin.commit(MANY)
    change = change_of(origin)
    assert (change.question.given, change.checked) == ([], False)
    assert "mass edit" in change.notes[0]
    origin.write({"code.py": "new\n"})
    change = change_of(origin)
    assert (change.start, change.question.given, change.done, change.checked) == (head, ["code.py"], set(MANY), False)


def test_what_is_left_out_is_said(repo):
    assert not change_of(repo).checked
    repo.touch("code.py")
    repo.write(MANY | {"code.py": "new\n"})
    change = change_of(repo)
    assert (change.question.given, change.checked) == (["code.py"], False)
    assert "201 untracked files" in change.notes[0]


@pytest.mark.parametrize("staged", [False, True])
def test_a_conflict_is_named_and_its_markers_are_not_read(origin, staged):
    origin.git("checkout", "-qb", "topic")
    origin.commit({"code.py": "ours\n", "CHANGES": "entry\n"})
    origin.git("checkout", "-q", "main")
    origin.commit({"code.py": "theirs\n"})
    with pytest.raises(AssertionError):
        origin.git("merge", "topic")
    change = change_of(origin, staged=staged)
    assert {edit.path: edit.added for edit in change.question.edits} == {"CHANGES": ["entry"], "code.py": []}
    assert not change.checked
    assert "conflict" in change.notes[0]


def test_a_shallow_clone_has_only_its_pending_change(origin):
    origin.git("checkout", "-qb", "topic")
    origin.touch("CHANGES")
    clone = clone_of(origin, "--no-local", "--depth=1", "--no-single-branch")
    clone.git("checkout", "-q", "--detach")
    clone.git("update-ref", "--no-deref", "-d", "refs/remotes/origin/HEAD")
    clone.write({"code.py": "new\n"})
    assert given(clone) == ["code.py"]
    with pytest.raises(CoupdateError, match="shallow"):
        change_of(clone, base="origin/main")


def test_the_users_settings_in_the_environment_are_kept(origin, monkeypatch):
    origin.git("config", "filter.any.clean", "cat")
    origin.write({"code.py": "new\n"})
    settings = {"COUNT": "1", "KEY_0": "safe.directory", "VALUE_0": "*"}
    for name, value in settings.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert given(origin) == ["code.py"]


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_unchanged_lfs_files_are_unchanged(origin):
    origin.git("lfs", "install", "--local")
    origin.commit({".gitattributes": "*.bin filter=lfs -text\n"} | {f"{at}.bin": f"data {at}\n" for at in range(210)})
    for _ in ("as checked out", "touched"):
        assert change_of(origin).notes == ["Nothing has changed."]
        assert not [path for path in dirty(origin) if path.endswith(".bin")]
        touch_all(origin)
    origin.write({"1.bin": "data 2\n", "2.bin": "longer data\n", "3.bin": None, "code.py": "new\n"})
    change = change_of(origin)
    assert sorted(change.question.given) == ["1.bin", "2.bin", "3.bin", "code.py"]
    assert "1.bin, 2.bin" in change.notes[0]
    assert {path for path in dirty(origin) if path.endswith(".bin")} == {"1.bin", "2.bin", "3.bin"}


@pytest.mark.parametrize("name", ["rot", "a=b.c"])
def test_any_other_filter_is_judged_without_running_it(origin, tmp_path, name):
    ran, odd = tmp_path / "ran", 'ü "x".sec'
    origin.git("config", f"filter.{name}.clean", f"touch {ran}; tr a-z n-za-m")
    origin.git("config", f"filter.{name}.required", "true")
    origin.commit({".gitattributes": f"*.sec filter={name}\n", odd: "one\n", "b.sec": "two\n"})
    os.utime(origin.path / ".git/index", (1e9, 1e9))  # git now doubts every file, as it does just after a clone
    ran.unlink()
    index = (origin.path / ".git/index").read_bytes()
    assert change_of(origin).notes == ["Nothing has changed."]
    assert dirty(origin) == {}
    origin.write({odd: "one more\n"})
    os.utime(origin.path / "b.sec", (1e9, 1e9))
    change = change_of(origin)
    assert [(edit.path, edit.removed) for edit in change.question.edits] == [(odd, [])]
    assert not change.checked
    assert odd in change.notes[0]
    assert "b.sec" in change.notes[1]
    assert given(origin, staged=True) == []
    assert not ran.exists()
    assert (origin.path / ".git/index").read_bytes() == index


def test_dirty_paths(origin):
    start = origin.commit({"far/a.txt": "a\n"})
    origin.commit({"far/a.txt": "b\n"})
    origin.rename("other.py", "moved.py")
    origin.git("sparse-checkout", "set", "near")
    origin.write({"code.py": "new\n", "CHANGES": None, "untracked": "x\n"})
    assert dirty(origin, start) == {"code.py": None, "CHANGES": None, "other.py": None, "moved.py": "other.py"}
    assert dirty(clone_of(origin, "--no-checkout")) == {}
