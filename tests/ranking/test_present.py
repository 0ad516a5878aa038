"""With no build, answers are about the tree as it is, and never lean on the change itself."""

import random
import shutil

import duckdb
import pytest

from coupdate import Codebase, Question
from repos import Repo, build

FACTS = {
    "files": "select path, stem, role, terms, tokens, definitions, includers, folder_files, all_files from here",
    "names": "select term, files, definers from int_names where as_of = (select max(as_of) from here)",
    "mentions": """
        select term, path, n, defines, declares, defines_once, uses.files
        from int_name_files as uses join here using (as_of, file_id) join int_names using (name_id)
    """,
    "lines": "select line_key, path, files from int_line_files join here using (as_of, file_id)",
    "words": "select word, path, in_name > 0, in_definitions > 0 from int_word_files join here using (as_of, file_id)",
    "imports": """
        select one.path, other.path from int_includes join here as one using (as_of, file_id)
        join here as other on included_file_id = other.file_id
    """,
}


def facts(codebase):
    codebase.suggest(about="anything")
    here = "with here as (from int_indexed_files qualify as_of = max(as_of) over ())"
    return {name: sorted(codebase.session.con.execute(here + query).fetchall()) for name, query in FACTS.items()}


def module(chance, paths):
    imports = [f"import {path[:-3].replace('/', '.')}" for path in chance.sample(paths, min(2, len(paths)))]
    routines = [
        f"def helper_{chance.randrange(12)}_{chance.choice(['tax', 'cart'])}():\n  return sum_{chance.randrange(9)}()"
        for _ in range(chance.randrange(2, 6))
    ]
    return "\n".join([*imports, *routines, ""])


def disturb(repo, chance, turn):
    """Edit, add, delete and rename a file each. Importers follow a module that goes, as they must."""
    paths = repo.git("ls-files", "*.py").split()
    edited, deleted, moved = chance.sample(paths, 3)
    kept = [path for path in paths if path not in (deleted, moved)]
    repo.write({edited: module(chance, kept), f"pkg/new_{turn}.py": module(chance, kept), deleted: None})
    repo.git("mv", moved, f"pkg/test_moved_{turn}.py")
    repo.git("add", "-A")


@pytest.mark.parametrize("seed", range(3))
def test_the_facts_equal_those_of_a_fresh_build(repo, tmp_path, seed):
    chance = random.Random(seed)
    paths = [f"{folder}/part_{number}.py" for folder in ("pkg", "tools") for number in range(6)]
    first = repo.commit({path: module(chance, paths) for path in paths} | {"README.md": "Call helper_3_tax."})
    build(repo.path, learn=False)
    with Codebase(repo.path) as stale:
        as_built, written = facts(stale), stale.warehouse.version()
        for turn in range(2):
            repo.commit() if turn else None
            disturb(repo, chance, turn)
        uncommitted = facts(stale)
        repo.commit()
        with Codebase(repo.path, warehouse=tmp_path / "fresh") as fresh:
            expected = facts(fresh)
        assert expected != as_built
        assert uncommitted == expected
        assert facts(stale) == expected
        repo.git("checkout", "-q", first)
        assert facts(stale) == as_built
        assert stale.warehouse.version() == written


def test_imports_follow_aliases_and_re_exports_as_they_are_now(repo):
    settings = '{"compilerOptions": {"paths": {"#/*": ["%s/*"]}}}'
    files = {"tsconfig.json": settings % "old", "page.ts": "import {knob} from '#/all'", "old/all.ts": "\n"}
    files |= {"new/all.ts": "export * from './a'\nexport * from './b'", "new/a.ts": "export let knob", "new/b.ts": "\n"}
    repo.commit(files)
    build(repo.path, learn=False)
    with Codebase(repo.path) as stale:

        def imported():
            return [other for one, other in facts(stale)["imports"] if one == "page.ts"]

        assert imported() == ["old/all.ts"]
        repo.write({"tsconfig.json": settings % "new"})
        assert imported() == ["new/a.ts", "new/all.ts"]
        repo.write({"new/a.ts": "\n", "new/b.ts": "export let knob"})
        assert imported() == ["new/all.ts", "new/b.ts"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("present"))
    repo.commit({"paths.py": "def get_root_path():\n    return 1\n", "notes.md": "Notes\n", "other.py": "x = 1\n"})
    repo.commit({"scaffold.py": "from paths import get_root_path\nroot = get_root_path()\n"})
    for _ in range(6):
        repo.touch("a.txt", "b.txt")
    repo.touch("lonely.txt")
    repo.touch("stranger.txt")
    build(repo.path)
    return repo


@pytest.fixture
def copy(built, tmp_path):
    repo = Repo(shutil.copytree(built.path, tmp_path / "copy"), init=False)
    repo.clock = built.clock
    return repo


def reasons(answer):
    return {one.path: " | ".join(one.reasons) for one in answer.suggestions}


def test_check_knows_the_commits_since_the_build(copy):
    copy.commit(
        {"scaffold.py": "root = 1\n", "paths.py": "def get_root_path():\n    return 1\ndef fresh_helper(): pass\n"}
    )
    copy.commit({"caller.py": "from paths import fresh_helper\nfresh_helper()\n"})
    copy.write({"paths.py": "def find_root():\n    return 1\ndef renamed_helper(): pass\n"})
    codebase = Codebase(copy.path)
    assert "still imports `fresh_helper`" in reasons(codebase.check())["caller.py"]
    assert "get_root_path" not in repr(codebase.check()) + repr(codebase.suggest())


def test_suggest_knows_uncommitted_edits_and_a_new_file_that_is_named(copy):
    copy.write(
        {"other.py": "from paths import get_root_path\n", "draft.py": "import scaffold\n", "saved.diff": "scaffold"}
    )
    codebase = Codebase(copy.path)
    assert "get_root_path" in reasons(codebase.suggest(["paths.py"]))["other.py"]
    found = reasons(codebase.suggest(["draft.py"]))
    assert "imported by draft.py" in found["scaffold.py"]
    assert "saved.diff" not in found


def test_the_warehouses_own_path_patterns_reach_new_files_and_broken_lines(copy):
    with duckdb.connect(copy.path / ".coupdate/warehouse.duckdb") as con:  # as an analyst's seed leaves it
        con.execute("update path_patterns set pattern = '^borrowed' where role = 'vendored'")
    copy.commit({"borrowed.py": "from paths import get_root_path\n"})
    with Codebase(copy.path) as codebase:
        assert [role for path, _, role, *_ in facts(codebase)["files"] if path == "borrowed.py"] == ["vendored"]
        copy.write({"paths.py": "def find_root_path():\n    return 1\n"})
        assert {one.path for one in codebase.check().places if one.level == "broken"} == {"scaffold.py"}


def test_a_pruned_snapshot_and_a_link_out_of_the_repository(copy, tmp_path):
    copy.git("mv", "b.txt", "c.txt")
    copy.git("commit", "-q", "--amend", "-m", "Another tip")
    copy.git("reflog", "expire", "--expire=now", "--all")
    copy.git("gc", "-q", "--prune=now")
    (tmp_path / "secret").write_text("get_root_path outside_secret")
    copy.write({"other.py": None})
    (copy.path / "other.py").symlink_to(tmp_path / "secret")
    codebase = Codebase(copy.path)
    assert codebase.suggest(["a.txt"]).suggestions[0].path == "c.txt"
    assert "get_root_path" not in reasons(codebase.suggest(["paths.py"])).get("other.py", "")
    copy.write({"a.txt": "edited"})
    assert [one.path for one in codebase.check().suggestions] == ["c.txt"]


@pytest.mark.parametrize("held_by", ["git", "log", "amended"])
def test_a_change_is_no_evidence_for_itself(copy, tmp_path, held_by):
    """The branch ties two files together. Its other half is then taken back, which must not look like a habit."""
    start = copy.git("rev-parse", "HEAD")
    copy.git("checkout", "-qb", "feature")
    for _ in range(6):
        copy.touch("lonely.txt", "stranger.txt", "a.txt")
    if held_by == "log":
        log = copy.git("log", "--numstat", "--date=short", "--pretty=format:--%h--%ad--%aN")
        (tmp_path / "all.log").write_text(log)
        build(copy.path, logs=[tmp_path / "all.log"], revision=start)
    else:
        build(copy.path)
    if held_by == "amended":
        copy.git("reset", "-q", "--soft", start)
    copy.git("checkout", start, "--", "stranger.txt")
    codebase = Codebase(copy.path)
    written = codebase.warehouse.version()
    assert "together" in reasons(codebase.suggest(["lonely.txt"]))["stranger.txt"]
    found = reasons(codebase.suggest(base=start))
    assert "together" not in found["stranger.txt"]
    assert "6 of the 6 updates" in found["b.txt"]
    assert "stranger.txt" not in reasons(codebase.check(base=start))
    assert codebase.warehouse.version() == written


def test_an_open_codebase_outlives_a_rebuild_and_a_deleted_warehouse(copy):
    with Codebase(copy.path) as codebase:
        assert "6 of the 6" in codebase.suggest(["a.txt"]).suggestions[0].reasons[0]
        copy.touch("a.txt", "b.txt")
        build(copy.path)
        assert "7 of the 7" in codebase.suggest(["a.txt"]).suggestions[0].reasons[0]
        shutil.rmtree(copy.path / ".coupdate")
        assert "7 of the 7" in codebase.suggest(["a.txt"]).suggestions[0].reasons[0]


def test_a_build_forgets_the_files_that_questions_parsed(copy):
    copy.commit({"leak.py": "ghp_Zq8vKx31LmWp0 = 1\n"})
    Codebase(copy.path).suggest(["a.txt"])
    copy.git("reset", "-q", "--hard", "HEAD~")

    def holders():
        files = (file for file in (copy.path / ".coupdate").rglob("*") if file.is_file())
        return [file for file in files if b"ghp_Zq8vKx31LmWp0" in file.read_bytes()]

    assert holders()
    assert not Codebase(copy.path).build()
    assert not holders()


def test_a_long_c_file_that_is_parsed_only_where_it_differs_gives_the_same_facts(repo, tmp_path):
    def source(numbers, header="one.h"):
        routines = (f"int step_{n}(int a) {{\n    return step_{n // 2}(a) + LIMIT_{n % 7};\n}}\n" for n in numbers)
        return f'#include "{header}"\n' + "".join(routines)

    repo.commit({"a.c": source(range(300)), "b.c": source(range(300, 600)), "one.h": "int x;", "two.h": "int y;"})
    build(repo.path, learn=False)
    repo.commit({"a.c": source([*range(9), 5, 700, *range(20, 300)]), "b.c": source(range(300, 590), "two.h")})
    with Codebase(repo.path) as stale, Codebase(repo.path, warehouse=tmp_path / "fresh") as fresh:
        assert facts(stale) == facts(fresh)


@pytest.mark.parametrize("commits", [1, 3])
def test_a_committed_diff_is_answered_as_it_was_before_its_commit(copy, commits):
    start = copy.git("rev-parse", "HEAD")
    for _ in range(commits):
        copy.touch("lonely.txt", "stranger.txt", "a.txt")
    diff = copy.git("diff", start, "--", "lonely.txt", "a.txt") + "\n"
    build(copy.path)
    with Codebase(copy.path) as codebase:
        found = reasons(answer := codebase.suggest(diff=diff))
        assert "together" not in found["stranger.txt"]
        assert "6 of the 6 updates" in found["b.txt"]
        copy.write({"lonely.txt": "Not committed"})
        later = copy.git("diff") + "\n"
        held, new, plain = codebase.suggest_many([Question(diff=diff), Question(diff=later), Question(["lonely.txt"])])
        assert reasons(held) == reasons(answer)
        assert [held] == [*codebase.suggest_many([Question(diff=diff)])]
        assert "together" in reasons(new)["stranger.txt"]
        assert "together" in reasons(plain)["stranger.txt"]
        copy.git("checkout", "-qf", start)  # the diff is now another branch's, which the warehouse holds
        assert "together" not in reasons(codebase.suggest(diff=diff))["stranger.txt"]


@pytest.mark.parametrize("is_built", [False, True])
def test_a_file_that_a_committed_diff_renames_keeps_its_history_and_is_not_suggested(copy, is_built):
    copy.git("mv", "a.txt", "c.txt")
    copy.git("mv", "paths.py", "places.py")
    copy.commit()
    if is_built:
        build(copy.path)
    found = reasons(Codebase(copy.path).suggest(diff=copy.git("show")))
    assert "together in 6 of the 6 updates to c.txt" in found["b.txt"]
    assert "which this change moves to places.py" in found["scaffold.py"]
    (ranked,) = Codebase(copy.path).suggest_many([Question(diff=copy.git("show"))])
    assert "defined in places.py" in reasons(ranked)["scaffold.py"]
    assert not found.keys() & {"a.txt", "c.txt", "paths.py", "places.py"}


def test_a_question_before_the_first_commit_does_not_leave_later_ones_empty(repo):
    repo.write({"a.py": "def alpha_one(): pass\n", "b.py": "from a import alpha_one\n"})
    with Codebase(repo.path) as codebase:
        codebase.suggest(["a.py"])
        repo.commit()
        assert "`alpha_one`, defined in a.py" in reasons(codebase.suggest(["a.py"]))["b.py"]


def test_an_import_that_led_nowhere_finds_a_file_that_arrives(repo, tmp_path):
    repo.commit({"a.py": "import pkg.late\n", "b.c": '#include "Late.h"\n', "c.js": "import x from './parts'\n"})
    build(repo.path, learn=False)
    repo.commit({"pkg/late.py": "x = 1\n", "Late.h": "int x;\n", "parts/index.js": "export default 1\n"})
    with Codebase(repo.path) as stale, Codebase(repo.path, warehouse=tmp_path / "fresh") as fresh:
        assert len(facts(stale)["imports"]) == 3
        assert facts(stale) == facts(fresh)


def test_a_worktree_that_borrows_the_warehouse_is_answered_from_its_own_files(copy, tmp_path, monkeypatch):
    copy.git("worktree", "add", "-q", "-b", "side", str(tmp_path / "side"))
    Repo(tmp_path / "side", init=False).git("mv", "b.txt", "c.txt")
    monkeypatch.chdir(tmp_path / "side")
    answer = Codebase(warehouse=copy.path / ".coupdate").suggest([tmp_path / "side/a.txt"])
    assert answer.suggestions[0].path == "c.txt"


def test_a_path_is_left_out_as_soon_as_the_settings_exclude_it(copy):
    copy.write({"a.txt": "edited"})
    assert "b.txt" in reasons(Codebase(copy.path).suggest())
    copy.write({"coupdate.toml": '[history]\nexclude = ["b.*"]\n'})
    assert "b.txt" not in reasons(Codebase(copy.path).suggest())


def test_a_branch_without_commits_is_answered_from_its_files(copy):
    copy.git("checkout", "-q", "--orphan", "fresh")
    copy.git("rm", "-qf", "b.txt")
    assert "b.txt" not in reasons(Codebase(copy.path).suggest(["a.txt"]))


@pytest.mark.parametrize("diffs", [2, 12])
def test_no_committed_diff_in_a_batch_is_evidence_for_itself(copy, diffs):
    commits = [copy.touch("lonely.txt", "stranger.txt") for _ in range(diffs)]
    build(copy.path, learn=False)
    held = [Question(diff=copy.git("show", commit, "--", "lonely.txt") + "\n") for commit in commits]
    first, plain, *_ = Codebase(copy.path).suggest_many([held[0], Question(["lonely.txt"]), *held[1:]])
    assert "together" not in reasons(first)["stranger.txt"]
    assert f"together in {diffs} of" in reasons(plain)["stranger.txt"]
