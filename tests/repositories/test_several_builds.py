"""Building and refreshing a warehouse of several repositories."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from two_repos import both, make

from coupdate import Codebase, CoupdateError
from coupdate.git import Repositories, Repository
from coupdate.settings.joint import under
from coupdate.sources.exclusions import matcher
from repos import Repo, build, pairs_of

PAIRS = ["relevant_pairs"]
ORDERS = ("api/src/orders.py", "web/app/orders.js")


@pytest.fixture
def two(tmp_path):
    return make(tmp_path / "work")


def built(folder, *repos, only=PAIRS):
    return build([repo.path for repo in repos], warehouse=folder, only=only, learn=False)


def tables(warehouse, names=("updates", "changes", "trees", "tree_parts", "snapshots", "own_sites")):
    return {name: warehouse.rows(f"from raw.{name} order by all") for name in names}


def tops(warehouse):
    return {row["path"].split("/")[0] for row in warehouse.rows("select path from files")}


def test_a_refreshed_warehouse_equals_a_fresh_one_also_after_a_rewrite(tmp_path):
    api, web = make(tmp_path, turns=21)
    names = ("updates", "changes", "trees", "tree_parts", "snapshots", "diffs", "diff_files", "diff_terms")
    built(tmp_path / "kept", api, web, only=())
    api.git("reset", "--hard", "HEAD~2")
    api.clock += timedelta(days=30)
    api.rename("src/users.py", "src/people.py")
    web.touch("app/late.js")  # older than the other's head, which so stays the last point
    kept, fresh = build(warehouse=tmp_path / "kept", learn=False), built(tmp_path / "fresh", web, api, only=())
    assert len(kept.rows("from raw.snapshots")) > 2
    assert tables(kept, names) == tables(fresh, names)
    assert pairs_of(kept) == pairs_of(fresh)
    assert pairs_of(kept)["api/src/people.py", "web/app/users.js"] == 6
    assert kept.rows("select updates from files where path = 'web/app/late.js'") == [{"updates": 1}]
    # No snapshot has a file that its own repository got later.
    first = kept.rows("select min(as_of) as as_of from py_snapshots")[0]["as_of"]
    assert not kept.rows("from py_indexed_files where as_of = ? and path like '%late%'", [first])


def test_adding_and_removing_repositories(two, tmp_path, capsys):
    api, web = two
    docs, folder = Repo(tmp_path / "docs"), tmp_path / "joint"
    docs.touch("make.py", message="A secret plan")
    assert tops(built(folder, api)) == {"README.md", "src"}
    assert pairs_of(built(folder, api, web))[ORDERS] == 2
    warehouse = built(folder, api, web, docs)
    assert warehouse.rows("select role from files where path = 'docs/make.py'") == [{"role": "source"}]
    assert Codebase(docs.path).warehouse.folder == folder

    assert tables(built(folder, api, web)) == tables(built(tmp_path / "fresh", api, web))
    assert "no longer holds docs" in capsys.readouterr().err
    assert b"secret plan" not in warehouse.file.read_bytes()
    assert Codebase(docs.path).warehouse.folder == docs.path / ".coupdate"
    assert tops(built(tmp_path / "fresh", api)) == {"README.md", "src"}
    assert [Codebase(repo.path).warehouse.folder for repo in two] == [repo.path / ".coupdate" for repo in two]


def test_either_checkout_finds_the_warehouse_and_refreshes_all_of_it(two, tmp_path, run):
    api, web = two
    built(tmp_path / "joint", api, web)
    both(api, web, "orders")
    assert Codebase(web.path).lag() == "The warehouse is 1 commit behind api. The warehouse is 1 commit behind web."
    assert pairs_of(build([web.path], only=PAIRS))[ORDERS] == 3
    api.git("worktree", "add", "-q", tmp_path / "topic")
    for folder in (api.path / "src", tmp_path / "topic"):
        assert "web/app/orders.js" in run("sql", "select path from files", cwd=folder).stdout
    assert not (api.path / ".coupdate").exists()
    assert api.git("status", "--porcelain", "--ignored") == ""
    assert "--warehouse" in run("build", api.path, web.path, status=2).stderr


def test_a_clone_brings_no_link(two, tmp_path):
    api, web = two
    built(tmp_path / "joint", api, web)
    shutil.copy(api.path / ".git/coupdate-warehouse", api.path)
    api.commit()
    api.git("clone", "-q", ".", tmp_path / "clone")
    assert Codebase(tmp_path / "clone").warehouse.folder == tmp_path / "clone/.coupdate"


def test_checkouts_that_have_moved_or_gone(two, tmp_path):
    api, web = two
    before = tables(built(tmp_path / "work/joint", api, web), ["updates"])
    work = (tmp_path / "work").rename(tmp_path / "all moved")
    assert tables(build(work / "api", only=PAIRS), ["updates"]) == before

    moved = (work / "web").rename(tmp_path / "client")
    with pytest.raises(CoupdateError, match=r"repository web is no longer in .*build REPO REPO"):
        build(work / "api", only=PAIRS)
    assert tables(Codebase(work / "api").warehouse, ["updates"]) == before
    assert tops(build(moved, only=PAIRS)) == {"api", "web"}
    assert [one.root for one in build(work / "api", only=PAIRS).repositories()] == [work / "api", moved]

    other = Repo(tmp_path / "other")
    other.touch("a.c")
    with pytest.raises(CoupdateError, match=r"none of the warehouse's repositories \(api, web\)"):
        build(other.path, warehouse=work / "joint", only=PAIRS)
    shutil.rmtree(work / "joint")
    assert Codebase(moved).warehouse.folder == moved / ".coupdate"


@pytest.mark.parametrize(
    ("roots", "names"),
    [
        ("/a/api /a/api", [""]),
        ("/a/web /b/api.git", ["api", "web"]),
        ("/x/new/app /x/old/App /x/web", ["new-app", "old-App", "web"]),
        ("/a/src/app /b/src/app /a-src-app", ["1-a-src-app", "2-a-src-app", "b-src-app"]),
    ],
)
def test_names_are_distinct_in_any_order(roots, names):
    given = [Repository(Path(root), is_bare=False) for root in roots.split()]
    named = Repositories.with_names(given)
    assert [one.name for one in named] == names
    assert named == Repositories.with_names(reversed(given))


def test_namesakes_with_a_shared_past_each_keep_it_and_are_not_coupled_by_it(tmp_path):
    old = Repo(tmp_path / "it's old/app")
    for _ in range(3):
        old.touch("a.c", "b.c")
    old.git("clone", "-q", ".", tmp_path / "new/app")
    new = Repo(tmp_path / "new/app", init=False)
    new.clock = old.clock
    new.touch("a.c", "b.c")
    assert pairs_of(built(tmp_path / "joint", old, new)) == {
        ("it's old-app/a.c", "it's old-app/b.c"): 3,
        ("new-app/a.c", "new-app/b.c"): 4,
    }


def test_settings_lie_beside_the_warehouse_and_each_repository_keeps_its_exclusions(two, tmp_path):
    api, web = two
    api.write({"coupdate.toml": '[history]\nexclude = ["*.md"]\n'})
    warehouse = built(tmp_path / "joint", api, web)
    assert warehouse.rows("select path from files where extension = 'md'") == [{"path": "web/README.md"}]
    (warehouse.folder / "coupdate.toml").write_text("[history]\njoin_minutes = 4\n")
    assert ORDERS not in pairs_of(build(api.path, only=PAIRS))


@pytest.mark.parametrize(
    "patterns", [["*.md"], ["/a.md"], ["d/"], ["d/a.md"], ["**/e"], ["*", "!a.md"], ["", "# a.md"]]
)
def test_a_pattern_means_under_a_name_what_it_meant_at_the_root(patterns):
    own, joint = matcher(patterns), matcher([under("[x]/", pattern) for pattern in patterns])
    for path in ("a.md", "d/a.md", "e/d/a.md", "d/e/b.c", "b.c"):
        assert (joint(f"[x]/{path}"), joint(f"x/{path}")) == (own(path), False), path


def test_a_bare_number_links_only_to_its_own_repositorys_export(two, tmp_path):
    api, web = two
    api.git("remote", "add", "origin", "https://github.com/acme/api.git")
    fixed = api.touch("src/orders.py", message="Fix #12")
    web.touch("app/users.js", message="Fix #12", author="b")
    named = web.touch("app/stock.js", message="Follow acme/api#13", author="b")
    issues = [
        {"number": number, "title": "Slow", "html_url": f"https://github.com/acme/api/issues/{number}", "labels": []}
        | {"state": "open", "created_at": "2020-01-01T00:00:00Z", "updated_at": "2020-02-01T00:00:00Z"}
        for number in (12, 13)
    ]
    (tmp_path / "issues.json").write_text(json.dumps(issues))
    asked = {"issues": [tmp_path / "issues.json"], "check_imports": False}
    warehouse = build([api.path, web.path], warehouse=tmp_path / "joint", only=PAIRS, **asked)
    assert {row["update_id"] for row in warehouse.rows("from int_commit_issues")} == {fixed, named}


def test_imports_are_not_stranded_by_a_second_repository(two, tmp_path):
    api, web = two
    (tmp_path / "old.log").write_text("[1234567] dev 2019-01-01 Start\n1\t0\tsrc/orders.py\n")
    build([api.path], warehouse=tmp_path / "joint", only=PAIRS, logs=[tmp_path / "old.log"], check_imports=False)
    with pytest.raises(CoupdateError, match=r"those of old\.log would no longer fit"):
        built(tmp_path / "joint", api, web)
