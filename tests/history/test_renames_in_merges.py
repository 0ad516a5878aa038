"""A file that a merge commit itself moves keeps its history, and the merge is still no update."""

import pytest
from landed import contents, landed

from repos import Repo, build, pairs_of


def text(name):
    return "".join(f"{name} has line number {n}\n" for n in range(20))


def add(repo, path, friend):
    repo.commit({path: text(friend), friend: friend})


def merge(repo, branch, moves=(), files=None):
    """Conflicts go our way."""
    repo.git("-c", "merge.directoryRenames=true", "merge", "-q", "--no-ff", "--no-commit", "-X", "ours", branch)
    for old, new in moves:
        repo.git("mv", old, new)
    return repo.commit(files, "merge")


def fork(repo):
    repo.git("checkout", "-qB", "side", "main")


def back(repo):
    repo.git("checkout", "-q", "main")


@pytest.fixture(scope="module")
def tangled(tmp_path_factory):
    """Each case has files of its own. A file's friends, which were committed with it, show whose history it has."""
    repo = Repo(tmp_path_factory.mktemp("merges"))

    add(repo, "first", "chain-main")
    fork(repo)
    repo.touch("first", "chain-side")
    back(repo)
    merge(repo, "side", [("first", "second")], {"second": text("chain-main") + "resolved\n"})
    repo.git("checkout", "-q", "side")
    merge(repo, "main")
    back(repo)
    merge(repo, "side", [("second", "third")])  # brings only a merge
    repo.touch("third", "chain-later")
    add(repo, "first", "reused")

    add(repo, "old/kept", "folder-kept")
    fork(repo)
    add(repo, "old/added", "folder-added")
    back(repo)
    repo.rename("old", "new")
    merge(repo, "side")
    repo.git("checkout", "-q", "side")
    repo.touch("old/added", "folder-goes-on")
    back(repo)
    merge(repo, "side")

    add(repo, "src/kept", "inner-kept")
    fork(repo)
    repo.rename("src", "lib")
    back(repo)
    add(repo, "src/added", "inner-added")
    repo.git("checkout", "-q", "side")
    merge(repo, "main")
    back(repo)
    merge(repo, "side")

    for name, stays, goes in (("one", "main", "side"), ("two", "side", "main")):
        fork(repo)
        add(repo, name, f"{name}-side")
        back(repo)
        add(repo, name, f"{name}-main")
        merge(repo, "side", files={name: text(f"{name}-{stays}"), f"{name}.moved": text(f"{name}-{goes}")})

    add(repo, "original", "copied")
    fork(repo)
    repo.touch("elsewhere")
    back(repo)
    repo.commit({"original": None, "renamed": text("copied") + "more\n"})
    merge(repo, "side", files={"copy": text("copied")})

    other = Repo(tmp_path_factory.mktemp("other"))
    add(other, "core", "foreign")
    add(repo, "ours", "displaced")
    repo.git("fetch", "-q", other.path, "main")
    repo.git("merge", "-q", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    repo.commit({"core": None, "their/core": text("foreign") + "more\n", "ours": None, "our/own": text("displaced")})
    return repo


@pytest.fixture(scope="module")
def warehouse(tangled):
    return build(tangled.path, learn=False)


@pytest.mark.parametrize(
    ("path", "friends", "updates"),
    [
        ("third", {"chain-main", "chain-side", "chain-later"}, 3),
        ("first", {"reused"}, 1),
        ("new/added", {"folder-added", "folder-goes-on"}, 2),
        ("lib/added", {"inner-added"}, 1),
        ("one", {"one-main"}, 1),
        ("one.moved", {"one-side"}, 1),
        ("two", {"two-side"}, 1),
        ("two.moved", {"two-main"}, 1),
        ("renamed", {"copied"}, 2),
        ("copy", set(), 0),
        ("their/core", {"foreign"}, 1),
        ("our/own", {"displaced"}, 1),
    ],
)
def test_a_file_has_its_own_history(warehouse, path, friends, updates):
    assert {one if other == path else other for one, other in pairs_of(warehouse) if path in (one, other)} == friends
    assert warehouse.rows(f"select updates from files where path = '{path}'") == [{"updates": updates}]
    assert len(warehouse.rows(f"from changes where file = '{path}'")) == updates


def test_reading_commit_by_commit_gives_the_rows_of_a_fresh_read(tangled):
    con = None
    for commit_id in tangled.git("rev-list", "--first-parent", "--reverse", "main").split():
        con = landed(tangled, con, commit_id)
    assert contents(con) == contents(landed(tangled))


def test_what_an_earlier_reader_landed_is_read_again(tangled, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("coupdate.sources.git.history._READER", 1)
        con = landed(tangled)
    con.execute("delete from raw.changes where update_id in (select update_id from raw.updates where is_merge)")
    assert contents(landed(tangled, con)) == contents(landed(tangled))
