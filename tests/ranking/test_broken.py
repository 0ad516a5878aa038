"""The lines that a change cuts off, on real repositories. No warehouse is needed."""

import random

import cut_documents
import cut_projects
import cut_scripts
import cut_survivors
import pytest

from coupdate.git import Repository
from coupdate.ranking.answering.change import read_change
from coupdate.ranking.answering.results import Answer
from coupdate.ranking.broken.answering import with_cut_lines
from coupdate.ranking.broken.edits import read_edits
from coupdate.ranking.broken.mentions import Source
from coupdate.settings.check import CheckSettings
from repos import Repo

PROJECTS = cut_projects.PROJECTS | cut_scripts.PROJECTS | cut_documents.PROJECTS | cut_survivors.PROJECTS
CASES = cut_projects.CASES | cut_scripts.CASES | cut_documents.CASES | cut_survivors.CASES


def check(repo, staged=False, base=None, settings=None):
    change = read_change(Repository.open(repo.path), staged=staged, base=base)
    return with_cut_lines(change, settings or CheckSettings(), lambda _: Answer(), top=100, is_check=True)


def lines(answer, level="broken"):
    return sorted(f"{one.path}:{one.line}" for one in answer.places if one.level == level)


def edit(repo, path, old, new):
    """With no `old`, move the file to `new`, or delete it."""
    if old is None:
        text = (repo.path / path).read_text()
        repo.write({path: None} | ({new: text} if new else {}))
    else:
        text = (repo.path / path).read_text() if (repo.path / path).exists() else ""
        assert old in text
        repo.write({path: text.replace(old, new, 1)})


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("projects"))
    repo.commit(PROJECTS)
    return repo


@pytest.fixture
def project(projects):
    yield projects
    projects.git("reset", "-q", "--hard", projects.git("rev-list", "--max-parents=0", "HEAD"))
    projects.git("clean", "-qfdx")


@pytest.mark.parametrize("name", CASES)
def test_exactly_the_cut_lines_are_found(project, name):
    edits, broken, *likely = CASES[name]
    if name.startswith("pascal"):
        pytest.importorskip("tree_sitter_language_pack")
    for one in edits:
        edit(project, *one)
    answer = check(project)
    assert (lines(answer), lines(answer, "likely")) == (sorted(broken.split()), sorted(" ".join(likely).split()))
    project.git("add", "-A")
    assert lines(check(project, staged=True)) == lines(answer)


@pytest.mark.parametrize(
    ("words", "role"), [("&mut", "use"), ("*const", "use"), ("&'static", "use"), ("const", "definition")]
)
def test_in_a_rust_macro_a_reference_to_a_type_defines_nothing(words, role):
    (mention,) = Source("a.rs", f"pinned! {{ {words} State }}\n", "source").mentions("State")
    assert mention.role == role


def test_a_place_has_its_text_its_routine_and_its_cause(project):
    edit(project, "src/shop/helpers.py", "def get_debug_flag", "def read_debug_flag")
    answer = check(project)
    (place,) = [one for one in answer.places if (one.path, one.line) == ("src/shop/app.py", 11)]
    assert (place.symbol, place.text, place.probability, place.warn) == ("run", "return get_debug_flag()", 1, True)
    assert place.reasons == [
        "still uses `get_debug_flag`, which this change renames to `read_debug_flag` in src/shop/helpers.py"
    ]
    assert [(one.path, one.line) for one in place.evidence if one.kind == "cause"] == [("src/shop/helpers.py", 4)]
    assert {one.path for one in answer.suggestions} == {one.path for one in answer.places} - {"src/shop/helpers.py"}


def test_the_index_is_checked_and_not_the_working_tree(project):
    edit(project, "c/list.c", "int listLength(", "int listSize(")
    project.git("add", "-A")
    project.git("restore", "--source=HEAD", "c/list.c")
    project.write({"c/main.c": "\n" * 9})
    assert lines(check(project, staged=True)) == ["c/list.h:2", "c/main.c:3"]
    assert lines(check(project)) == []


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_mass_edit_is_still_searched(project, is_committed):
    start = project.git("rev-parse", "HEAD")
    project.write({f"bulk/{number}.txt": f"{number}\n" for number in range(201)})
    edit(project, "c/list.c", "int listLength(", "int listSize(")
    project.git("add", "-A")
    if is_committed:
        project.commit()
        project.write({"README.md": "more\n"})
    assert lines(check(project, base=start)) == ["c/list.h:2", "c/main.c:3"]


def test_a_bare_repository_is_searched_at_its_head(project, tmp_path):
    edit(project, "c/list.c", "int listLength(", "int listSize(")
    project.commit()
    project.git("clone", "-q", "--bare", ".", tmp_path / "bare.git")
    assert lines(check(Repo(tmp_path / "bare.git", init=False), base="HEAD~")) == ["c/list.h:2", "c/main.c:3"]


def test_line_ends_marks_and_odd_paths_change_nothing(repo):
    user = "d ir/ü\t:1.py"
    repo.commit(
        {"lib.py": "\ufeffdef größe_von(x):\r\n    pass\r\n", user: "from lib import größe_von\r\n\f\r\ngröße_von(1)"}
    )
    repo.write({"lib.py": "\ufeffdef länge_von(x):\r\n    pass\r\n"})
    assert lines(check(repo)) == [f"{user}:1", f"{user}:3"]


def test_a_file_that_is_now_ignored_is_not_lost(project):
    project.git("rm", "-q", "--cached", "c/list.h")
    project.write({".gitignore": "list.h\n"})
    assert lines(check(project)) == []


def test_a_pair_can_be_silenced(project):
    edit(project, "c/list.c", "int listLength(", "int listSize(")
    assert lines(check(project, settings=CheckSettings(silence=(("main.c", "list.c"),)))) == ["c/list.h:2"]


def test_an_edit_that_takes_no_name_away_and_brings_none_starts_neither_git_nor_the_parser(project, monkeypatch):
    edit(project, "c/main.c", "return listLength(0);", "listLength(2);\n    return listLength(1);")
    change = read_change(Repository.open(project.path), staged=False, base=None)
    monkeypatch.setattr("subprocess.Popen", None)
    monkeypatch.setattr("tree_sitter.Parser", None)
    assert with_cut_lines(change, CheckSettings(), lambda _: Answer(), top=100, is_check=True) == Answer()


def test_a_file_as_it_was_is_rebuilt_from_its_diff(repo):
    chance = random.Random(0)
    before = {f"{name}.txt": [f"{name} {n}" for n in range(chance.randint(1, 30))] for name in range(40)}
    after = {
        path: [new for line in old for new in chance.choice([[line]] * 5 + [[], ["-- a"], ["@@ -1 +1 @@", line]])]
        for path, old in before.items()
    }
    repo.commit({path: "\n".join(old) for path, old in before.items()})
    repo.write({path: "\n".join(new) for path, new in after.items() if new})
    edits = read_edits(read_change(Repository.open(repo.path), staged=False, base=None).question)
    assert len(edits) > 30
    for one in edits:
        assert one.undone(after[one.path]) == before[one.path]
        kept = [(n, line) for n, line in enumerate(before[one.path], 1) if n not in one.removed]
        assert all(after[one.path][one.new_line(n) - 1] == line for n, line in kept)
