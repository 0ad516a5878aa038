"""`check` names the diagrams that a change leaves out of date. For those that are text, no warehouse is needed."""

import pytest
from drawings import CLASSES, compressed_drawio, drawio_png
from drawn_projects import CASES, FILES, FOLDERS, python

from coupdate.git import Repository
from coupdate.ranking.answering.change import read_change
from coupdate.ranking.answering.results import Answer
from coupdate.ranking.broken.answering import with_cut_lines
from coupdate.settings.check import CheckSettings
from repos import Repo

README = f"# Shop\n\n```mermaid\n{CLASSES['mermaid']}```\n"
SHOP = {
    "shop/cart.py": python("Cart", "add_item", "checkout", fields=["items"]),
    "shop/README.md": README,
    "shop/CHANGELOG.md": README,
    "shop/packed.drawio": compressed_drawio(),
    "shop/export.drawio.png": drawio_png(),
    "shop/cut.drawio": CLASSES["drawio"][:200],
}


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("drawn"))
    repo.commit(FILES | SHOP)
    return repo


@pytest.fixture
def project(projects):
    yield projects
    projects.git("reset", "-q", "--hard")
    projects.git("clean", "-qfdx")


def check(repo, staged=False):
    change = read_change(Repository.open(repo.path), staged=staged, base=None)
    return with_cut_lines(change, CheckSettings(), lambda _: Answer(), top=100, is_check=True)


def about_diagrams(found):
    return [one for one in found if one.evidence[0].kind == "outdated_diagram"]


@pytest.mark.parametrize("name", CASES)
def test_exactly_the_lost_names_are_found(project, name):
    project.write(CASES[name].edits(FOLDERS[name]))
    found = about_diagrams(check(project).places)
    assert [one.reasons[0].split("`")[1] for one in found] == [one.split(">")[0] for one in CASES[name].lost.split()]
    assert all(one.path == f"{FOLDERS[name]}/classes.mmd" for one in found)


@pytest.mark.parametrize("staged", [False, True])
def test_text_is_named_at_its_line_and_a_packed_diagram_as_a_file(project, staged):
    project.write({"shop/cart.py": SHOP["shop/cart.py"].replace("add_item", "add_line")})
    project.git("add", "-A") if staged else None
    answer = check(project, staged)
    [place] = answer.places
    assert (place.path, place.line, place.text, place.level) == (
        "shop/README.md",
        7,
        "+addItem(Item item) bool",
        "broken",
    )
    assert place.reasons == ["still shows `Cart.addItem`, which this change renames to `add_line` in shop/cart.py"]
    assert [(one.path, one.level, one.evidence[0].line) for one in answer.suggestions] == [
        ("shop/README.md", "broken", 7),
        ("shop/export.drawio.png", "likely", None),
        ("shop/packed.drawio", "likely", None),
    ]


def test_a_removal_blocks_nothing(project):
    project.write({"shop/cart.py": python("Cart", "checkout", fields=["items"])})
    assert [(one.path, one.level) for one in check(project).places] == [("shop/README.md", "likely")]


def test_a_diagram_counts_as_the_tree_has_it(project):
    project.write({"shop/cart.py": SHOP["shop/cart.py"].replace("add_item", "add_line")})
    project.write({"shop/README.md": README.replace("addItem", "addLine"), "shop/export.drawio.png": None})
    project.write({"shop/packed.drawio": compressed_drawio().replace("Page", "Sheet")})
    answer = check(project)
    assert [(one.path, one.line) for one in answer.places] == [("shop/packed.drawio", 1)]
    assert answer.suggestions == []


def test_plantuml_is_found_without_its_start_mark(repo):
    bare = "class Cart {\n+addItem()\n}\n"
    repo.commit({"cart.py": SHOP["shop/cart.py"], "a.md": f"```PlantUML\n{bare}```\n", "b.iuml": bare, "c.md": bare})
    repo.write({"cart.py": SHOP["shop/cart.py"].replace("add_item", "add_line")})
    assert {(one.path, one.line) for one in about_diagrams(check(repo).places)} == {("a.md", 3), ("b.iuml", 2)}
