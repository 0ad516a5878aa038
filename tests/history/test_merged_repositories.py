"""A repository that is merged into another keeps its history, under the paths that its files have there."""

import pytest
from landed import contents, landed, paths_by_subject

from repos import Repo, build, pairs_of


def project(path, name, *files):
    repo = Repo(path / name)
    repo.commit({file: f"{file} of {name}\n" + "\n" * 9 for file in files}, f"start {name}")
    repo.touch(*files, message=f"edit {name}")
    return repo


@pytest.fixture
def app(tmp_path):
    return project(tmp_path, "app", "README.md", "app.py")


@pytest.fixture
def lib(tmp_path):
    return project(tmp_path, "lib", "README.md", "core.py")


def begin_merge(repo, other, *options):
    repo.git("fetch", "-q", other.path, "main")
    repo.git("merge", "-q", "--no-commit", "--allow-unrelated-histories", *options, "FETCH_HEAD")


def subtree(repo, action, folder, other, *options):
    repo.git("subtree", "-q", action, f"--prefix={folder}", other.path, "main", *options)


def revisions(warehouse):
    return dict(warehouse.frame("from revisions").rows())


def test_every_way_to_merge_a_repository_in_one_build(app, lib, tmp_path):
    for turn in range(2):
        lib.commit({"core.py": f"def step{turn}_of_core():\n    pass\n"}, "more")
    subtree(app, "add", "lib", lib)
    lib.touch("core.py")
    subtree(app, "pull", "lib", lib)

    moved = project(tmp_path, "moved", "README.md", "m.py")
    moved.rename("README.md", "moved/README.md")
    moved.rename("m.py", "moved/m.py")
    begin_merge(app, moved)
    app.commit(message="join")
    app.touch("README.md", "app.py")

    warehouse = build(app.path, learn=False)
    assert revisions(warehouse) == {
        **{"README.md": 3, "app.py": 3, "lib/README.md": 2, "lib/core.py": 5},
        **{"moved/README.md": 3, "moved/m.py": 3},
    }
    assert pairs_of(warehouse) == {
        ("README.md", "app.py"): 3,
        ("lib/README.md", "lib/core.py"): 2,
        ("moved/README.md", "moved/m.py"): 2,
    }
    assert warehouse.rows("select distinct path from raw.diff_terms where term = 'step1_of_core'") == [
        {"path": "lib/core.py"}
    ]
    assert warehouse.rows("from raw.diff_files anti join raw.changes using (update_id, path)") == []


def test_squashed_subtrees(app, lib):
    subtree(app, "add", "third party/lib", lib, "--squash")
    lib.touch("README.md")
    subtree(app, "pull", "third party/lib", lib, "--squash")
    squashed = [paths for subject, paths in paths_by_subject(landed(app)).items() if subject.startswith("Squashed")]
    assert sorted(squashed, key=len) == [
        {"third party/lib/README.md"},
        {"third party/lib/README.md", "third party/lib/core.py"},
    ]


def test_read_tree_and_then_the_subtree_strategy_over_a_local_edit(app, lib):
    begin_merge(app, lib, "-s", "ours")
    app.git("read-tree", "--prefix=vendor/", "-u", "FETCH_HEAD")
    app.commit(message="vendor it")
    app.commit({"vendor/README.md": "ours\n" + (lib.path / "README.md").read_text()}, "local")
    con = landed(app)
    lib.touch("README.md", message="upstream")
    begin_merge(app, lib, "-s", "subtree")
    app.commit(message="update it")
    found = paths_by_subject(landed(app, con))
    assert found["edit lib"] == {"vendor/README.md", "vendor/core.py"}
    assert found["upstream"] == {"vendor/README.md"}
    assert contents(con) == contents(landed(app))


@pytest.mark.parametrize("way", ["subtree", "read-tree"])
def test_a_fork_that_shares_the_root_commit(app, tmp_path, way):
    app.git("clone", "-q", ".", tmp_path / "fork")
    fork = Repo(tmp_path / "fork", init=False)
    fork.touch("README.md", "core.py", message="forked")
    if way == "subtree":
        subtree(app, "add", "lib", fork)
    else:
        begin_merge(app, fork, "--no-ff", "-s", "ours")
        app.git("read-tree", "--prefix=lib/", "-u", "FETCH_HEAD")
        app.commit(message="vendor it")
    con = landed(app)
    fork.touch("README.md", "core.py", message="upstream")
    subtree(app, "pull", "lib", fork)
    found = paths_by_subject(landed(app, con))
    assert found["forked"] == found["upstream"] == {"lib/README.md", "lib/core.py"}
    assert found["edit app"] == {"README.md", "app.py"}
    assert contents(con) == contents(landed(app))


@pytest.mark.parametrize("moved_by", ["main", "merge"])
def test_a_project_that_moves_into_a_folder_keeps_the_edits_of_its_branch(app, moved_by):
    app.git("checkout", "-qb", "side")
    app.touch("README.md", "app.py")
    app.git("checkout", "-q", "main")
    if moved_by == "merge":
        app.git("merge", "-q", "--no-ff", "--no-commit", "side")
    (app.path / "src").mkdir()
    app.git("mv", "README.md", "app.py", "src")
    app.commit(message="move")
    app.git("merge", "-q", "-m", "merge", "side")
    updates = 3 + (moved_by == "main")
    assert revisions(build(app.path, only=["revisions"])) == {"src/README.md": updates, "src/app.py": updates}


def test_nested_subtrees_on_a_branch_with_a_rename(app, lib, tmp_path):
    inner = project(tmp_path, "inner", "README.md", "old.py")
    inner.rename("old.py", "new.py")
    subtree(lib, "add", "inner", inner)
    app.git("checkout", "-qb", "side")
    subtree(app, "add", "lib", lib)
    app.git("checkout", "-q", "main")
    app.git("merge", "-q", "--no-ff", "-m", "merge", "side")
    con = landed(app)
    assert paths_by_subject(con)["edit inner"] == {"lib/inner/README.md", "lib/inner/old.py"}
    assert con.execute("select old_path, path from raw.changes where status = 'R'").fetchall() == [
        ("lib/inner/old.py", "lib/inner/new.py")
    ]


@pytest.mark.parametrize("kept_as", [None, "docs/lib.md"])
def test_unrelated_histories_whose_paths_collide(app, lib, kept_as):
    begin_merge(app, lib, "-X", "ours")
    app.git("checkout", "HEAD", "README.md")
    app.commit({kept_as: (lib.path / "README.md").read_text()} if kept_as else {}, "join")
    found = paths_by_subject(landed(app))
    assert found["edit app"] == {"README.md", "app.py"}
    assert found["edit lib"] == {"core.py", kept_as or f"{lib.git('rev-parse', 'HEAD~')[:7]}:README.md"}


def test_an_older_history_that_is_joined_belongs_to_the_same_files(lib, repo):
    repo.commit({name: (lib.path / name).read_text() for name in ("README.md", "core.py")}, "import")
    repo.touch("README.md", "core.py")
    begin_merge(repo, lib, "-s", "ours")
    repo.commit(message="join")
    assert paths_by_subject(landed(repo))["edit lib"] == {"README.md", "core.py"}


def test_a_commit_that_is_split_off_and_pulled_back_counts_once(app, lib):
    subtree(app, "add", "lib", lib)
    original = app.touch("lib/core.py", "app.py", message="both")
    app.git("subtree", "-q", "split", "--prefix=lib", "-b", "split")
    lib.git("pull", "-q", "--ff-only", app.path, "split")
    lib.touch("README.md", message="upstream")
    subtree(app, "pull", "lib", lib)
    con = landed(app)
    assert paths_by_subject(con)["upstream"] == {"lib/README.md"}
    assert con.execute("select message, repeats from raw.updates where repeats is not null").fetchall() == [
        ("both", original)
    ]
