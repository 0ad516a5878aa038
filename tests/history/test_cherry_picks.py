"""A change that reaches the main line twice counts once, and changes that only look alike count each."""

import pytest
from landed import contents, landed

from repos import build, pairs_of

BODY = "".join(f"line {number}\n" for number in range(20))


@pytest.fixture
def fix(repo):
    """A fix on the branch `side`. main is checked out, and has moved on."""
    repo.commit({"a": BODY, "b": BODY.upper()})
    repo.git("checkout", "-qb", "side")
    fix = repo.touch("a", "b", message="Fix it")
    repo.git("checkout", "-q", "main")
    repo.touch("other")
    return fix


def merge(repo):
    repo.git("merge", "-q", "--no-ff", "-X", "ours", "-m", "merge", "side")


def repeats(con):
    return dict(con.execute("select update_id, repeats from raw.updates where repeats is not null").fetchall())


def test_a_pair_gets_one_update(repo, fix):
    repo.git("cherry-pick", fix)
    merge(repo)
    assert pairs_of(build(repo.path, only=["relevant_pairs"])) == {("a", "b"): 2}  # their addition, and the fix


@pytest.mark.parametrize("way", ["plain", "edited elsewhere", "renamed", "conflict", "reworded", "by hand", "cited"])
def test_the_copy_that_lands_later_is_the_repeat(repo, fix, way):
    if way in ("edited elsewhere", "reworded"):
        repo.commit({"a": "top\n" + BODY})
    if way == "renamed":
        repo.rename("a", "c")
    if way in ("conflict", "cited"):
        repo.commit({"a": BODY + "mine\n"})
    repo.git("cherry-pick", "-X", "theirs", *["-x"] * (way == "cited"), fix)
    if way == "reworded":
        repo.git("commit", "-q", "--amend", "-m", "Backport")
    if way == "by hand":
        repo.git("commit", "-q", "--amend", "--reset-author", "-m", "Backport", author="other")
    if way == "cited":
        repo.git("commit", "-q", "--amend", "--reset-author", "--no-edit", author="other")
    pick = repo.git("rev-parse", "HEAD")
    con = landed(repo)
    merge(repo)
    assert repeats(landed(repo, con)) == {fix: pick}
    assert contents(con) == contents(landed(repo))


def test_a_change_that_is_made_again_after_its_revert_is_no_repeat(repo, fix):
    merge(repo)
    repo.git("revert", "--no-edit", fix)
    repo.git("checkout", "-qB", "side")
    repo.git("cherry-pick", "-x", fix)
    repo.git("checkout", "-q", "main")
    merge(repo)
    assert repeats(landed(repo)) == {}


def test_the_same_subject_second_and_files_are_not_enough(repo, fix):
    when = repo.git("log", "-1", "--format=%aI", fix)
    repo.commit({"a": "top\n" + BODY, "b": "top\n" + BODY.upper()}, "Fix it", date=when)
    merge(repo)
    assert repeats(landed(repo)) == {}


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_branch_that_was_squashed_before_its_merge_counts_once(repo, fix, goes_on):
    repo.git("checkout", "-q", "side")
    branch = [fix, repo.touch("a", "new", "draft"), repo.commit({"draft": None})]
    repo.git("checkout", "-q", "main")
    repo.git("merge", "--squash", "side")
    squash = repo.commit(message="All of it")
    con = landed(repo)
    if goes_on:
        repo.git("checkout", "-q", "side")
        repo.touch("b")
        repo.git("checkout", "-q", "main")
    merge(repo)
    assert repeats(landed(repo, con)) == dict.fromkeys(branch, squash)
    assert contents(con) == contents(landed(repo))


def squash_side(repo):
    repo.git("checkout", "-q", "main")
    repo.git("merge", "--squash", "side")
    return repo.commit(message="All of it", author="other")


def test_a_squashed_branch_may_have_any_length(repo, fix):
    repo.git("checkout", "-q", "side")
    branch = [fix, *(repo.touch("a") for _ in range(120))]
    squash = squash_side(repo)
    merge(repo)
    assert repeats(landed(repo)) == dict.fromkeys(branch, squash)


@pytest.mark.parametrize("way", ["one commit", "several", "renamed", "inner branch", "conflict resolved on the branch"])
def test_a_squash_is_known_although_main_edited_its_files(repo, fix, way):
    repo.commit({"a": BODY + "mine\n" if "conflict" in way else BODY.replace("line 18\n", "one\ntwo\n")})
    repo.git("checkout", "-q", "side")
    branch = [fix]
    if way == "several":
        branch += [repo.commit({"draft": "draft", "logo": b"\0"}), repo.commit({"draft": None}), repo.touch("a")]
    if way == "renamed":
        branch.append(repo.rename("a", "c"))
    if way == "inner branch":
        repo.git("checkout", "-qb", "inner")
        branch.append(repo.touch("new"))
        repo.git("checkout", "-q", "side")
        repo.git("merge", "-q", "--no-ff", "-m", "merge", "inner")
    if "conflict" in way:
        repo.git("merge", "-q", "--no-commit", "-X", "ours", "main")
        repo.commit({"a": BODY + "both\n"})
        repo.git("checkout", "-q", "main")
        repo.commit({"a": "top\n" + BODY + "mine\n"})
    squash = squash_side(repo)
    con = landed(repo)
    repo.git("checkout", "-q", "side")
    repo.touch("b")
    repo.git("checkout", "-q", "main")
    merge(repo)
    assert repeats(landed(repo, con)) == dict.fromkeys(branch, squash)
    assert contents(con) == contents(landed(repo))


def test_the_same_lines_at_other_places_are_no_squash(repo):
    repo.commit({"a": BODY, "b": BODY})
    repo.git("checkout", "-qb", "side")
    for name in "ab":
        repo.commit({name: BODY.replace("line 3\n", "line 3\nnew\n")})
    repo.git("checkout", "-q", "main")
    repo.commit(dict.fromkeys("ab", BODY.replace("line 15\n", "line 15\nnew\n")))
    merge(repo)
    assert repeats(landed(repo)) == {}


def test_a_branch_that_redoes_a_reverted_commit_in_steps_is_no_repeat(repo):
    repo.commit({"a": "1\n", "b": "1\n"})
    repo.git("revert", "--no-edit", repo.commit({"a": "2\n", "b": "2\n"}))
    repo.git("checkout", "-qb", "side")
    repo.commit({"a": "2\n"})
    repo.commit({"b": "2\n"})
    repo.git("checkout", "-q", "main")
    merge(repo)
    assert repeats(landed(repo)) == {}
