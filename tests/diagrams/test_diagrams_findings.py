"""What is out of date in a diagram, from a real history."""

import json
import random

import pytest
from drawings import CLASSES
from drawn_projects import CASES, FILES, FOLDERS, box, python

from coupdate import Codebase
from coupdate.diagrams import ocr
from coupdate.diagrams.ocr import TextLine
from pictures import class_diagram, saved
from repos import Repo

README = f"# Shop\n\n```mermaid\n{CLASSES['mermaid']}```\n"
SHAPES = python("Shape", "area", "draw", fields=["centre", "colour"]) + python("Circle") + python("ICircle")
# The top box of the picture as it might be read, with two letters wrong.
READ = {"Shape": 4, "- centre : Point": 27, "- co1our : int": 43, "+ area() : float": 69, "+ drew()": 85}


class Life:
    """A class that gains and loses methods at random, and what a diagram that is drawn at its start should be told."""

    def __init__(self, seed):
        self.chance, self.name, self.path = random.Random(seed), f"Life{seed}", f"lives/life{seed}.py"
        self.first = self.methods = {f"own{seed}_{n}" for n in range(self.chance.randint(2, 5))}
        self.shown = (
            self.first - {min(self.first)} if self.chance.random() < 0.3 and len(self.first) > 2 else self.first
        )
        self.pool, self.removed_in = sorted(self.first | {f"late{seed}_{n}" for n in range(3)}), {}

    def code(self):
        return {self.path: python(self.name, *sorted(self.methods))}

    def step(self):
        """Add or remove one method, and perhaps move the file. Gives the files to write."""
        self.toggled, earlier = self.chance.choice(self.pool), self.path
        self.methods = self.methods ^ {self.toggled}
        self.path = self.path.replace("life", "old_life") if self.chance.random() < 0.2 else self.path
        return {earlier: None} | self.code()

    def expected(self):
        gained = sorted(self.methods - self.first) if self.shown == self.first else []
        return {name: self.removed_in[name] for name in self.shown - self.methods}, gained


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("findings"))
    cart = python("Cart", "add_item", "checkout", fields=["items"])
    others = {"shop/cart.py": cart, "shop/README.md": README, "shop/cut.drawio": CLASSES["drawio"][:200]}
    others |= {"art/shapes.py": SHAPES, "art/shapes.png": saved(class_diagram())}
    others |= {"art/typo.puml": "@startuml\nclass Shape {\ncentre\narea()\nco1our\n}\n@enduml"}
    repo.lives = [Life(seed) for seed in range(25)]
    for life in repo.lives:
        script = box(life.name, ", ".join(f"{name}()" for name in sorted(life.shown))).replace(";;", "\n")
        others |= life.code() | {f"lives/{life.name}.mmd": f"classDiagram\n{script}"}
    repo.commit(FILES | others)
    for _ in range(5):
        commit = repo.commit({path: text for life in repo.lives for path, text in life.step().items()})
        for life in repo.lives:
            life.removed_in[life.toggled] = commit
    edits = {path: text for name, case in CASES.items() for path, text in case.edits(FOLDERS[name]).items()}
    edits |= {"shop/cart.py": python("Cart", "add_item", "checkout", "empty", fields=["items"])}
    repo.changed = repo.commit(
        edits | {"art/shapes.py": SHAPES.replace("self.colour", "self.colours_used").replace(python("Circle"), "")}
    )
    repo.commit({"shop/README.md": f"{README}\nMore prose.\n"})
    repo.rename("p0/player.py", "p0/hero.py")
    repo.rename("shop/cart.py", "store/cart.py")
    return repo


@pytest.fixture(scope="module")
def result(project, run):
    lines = [TextLine(text, 184, 20 + y, 290, 36 + y) for text, y in READ.items()]
    lines += [TextLine("Circle", 85, 234, 125, 250)]  # or `ICircle` without its first letter
    with pytest.MonkeyPatch.context() as patch:  # the real reader takes seconds, and makes no mistake here
        patch.setattr(ocr, "is_installed", lambda: True)
        patch.setattr(ocr, "read_text", lambda image: lines)
        return run("report", "stale-diagrams", "--format", "json", cwd=project.path)


@pytest.fixture(scope="module")
def report(result):
    return {row["path"]: row for row in json.loads(result.stdout)}


@pytest.mark.parametrize("name", CASES)
def test_exactly_what_is_out_of_date_is_found(project, report, name):
    case, expected = CASES[name], []
    for shown, _, new in (one.partition(">") for one in case.lost.split()):
        fate = f"renamed in {project.changed[:7]} (to `{new}`)" if new else f"removed in {project.changed[:7]}"
        expected.append(f"shows `{shown}`, which was {fate}")
    expected += [case.gained] if case.gained else []
    row = report[f"{FOLDERS[name]}/classes.mmd"]
    assert row["findings"] == expected
    assert row["verdict"] == (case.verdict or ("stale" if expected else "fresh"))
    assert row["is_stale"] == {"stale": True, "fresh": False, "unknown": None}[row["verdict"]]


def test_random_histories_agree_with_a_plain_count(project, report):
    rows = Codebase(project.path).report("stale-diagrams", names=True, stored=True).rows
    for life in project.lives:
        title, *members = (row for row in rows if row["diagram"] == f"lives/{life.name}.mmd")
        lost = {row["name"]: row["commit_id"] for row in members if row["status"] == "removed"}
        assert (lost, (title["finding"] or "").split("`")[3::2]) == life.expected()
    assert {bool(part) for life in project.lives for part in life.expected()} == {True, False}


def test_each_name_has_its_line_and_its_definition(project, report):
    columns = ("line", "owner", "name", "status", "new_name", "commit_id", "file", "file_line")
    assert [tuple(map(row.get, columns)) for row in Codebase(project.path).diagrams.names("p0/classes.mmd")] == [
        (2, None, "Player", "current", None, None, "p0/hero.py", 1),
        (3, "Player", "jump", "renamed", "leap", project.changed, "p0/player.py", 5),
        (4, "Player", "run", "current", None, None, "p0/hero.py", 9),
        (5, "Player", "health", "current", None, None, "p0/hero.py", 3),
    ]
    assert (report["p0/classes.mmd"]["link"], report["p0/classes.mmd"]["code"]) == ("shown", ["p0/hero.py"])


def test_a_file_that_only_moved_is_still_the_diagrams_code(report):
    assert (report["shop/README.md"]["link"], report["shop/README.md"]["code"]) == ("shown", ["store/cart.py"])


def test_editing_the_prose_does_not_bring_a_diagram_up_to_date(report):
    assert report["shop/README.md"]["drawn_at"].startswith("2020-01-02")
    assert report["shop/README.md"]["findings"] == ["`Cart` has gained one method: `empty`"]


def test_a_letter_may_be_misread_only_in_a_picture(project, report):
    names = Codebase(project.path).diagrams.names("art/shapes.png")
    assert [(row["name"], row["status"], row["box_top"]) for row in names] == [
        ("Shape", "current", 24),
        ("centre", "current", 47),
        ("colour", "renamed", 63),
        ("area", "current", 89),
        ("draw", "current", 105),
        ("ICircle", "current", 234),
    ]
    assert report["art/typo.puml"]["findings"] == []


def test_a_damaged_diagram_is_named(result):
    assert "1 diagram(s) could not be read, such as shop/cut.drawio: it is not valid XML" in result.stderr


def test_the_table_has_a_line_for_each_finding(project, report, run):
    lines = [" ".join(line.split()) for line in run("report", "stale-diagrams", cwd=project.path).stdout.splitlines()]
    assert f"p0/classes.mmd 2020-01-02 stale {report['p0/classes.mmd']['findings'][0]}" in lines


def test_check_names_a_picture_that_a_build_has_read(project, report, run):
    project.write({"art/shapes.py": (project.path / "art/shapes.py").read_text().replace("def draw", "def draw_on")})
    try:
        answer = json.loads(run("check", "--format", "json", cwd=project.path).stdout)
        sarif = json.loads(run("check", "--format", "sarif", cwd=project.path).stdout)
    finally:
        project.git("checkout", "--", "art")
    [picture] = [one for one in answer["suggestions"] if one["path"] == "art/shapes.png"]
    assert picture["reasons"] == ["still shows `Shape.draw`, which this change renames to `draw_on` in art/shapes.py"]
    assert any(picture["reasons"][0] in one["message"]["text"] for one in sarif["runs"][0]["results"])


def test_a_file_for_others_to_include_is_judged_itself(repo):
    files = {"all.puml": "@startuml\n!include box.iuml\n@enduml\n", "box.iuml": "class Box {\n+fill()\n+seal()\n}\n"}
    repo.commit(files | {"box.py": python("Box", "fill", "seal")})
    repo.commit({"box.py": python("Box", "fill")})
    [row] = Codebase(repo.path).report("stale-diagrams").rows
    assert (row["path"], row["verdict"]) == ("box.iuml", "stale")


@pytest.mark.parametrize(("first", "last"), [("a.puml", "b.puml"), ("a.md", "a.md")])
def test_a_class_that_a_later_edit_of_the_diagram_kept_is_still_removed(repo, first, last):
    script = "@startuml\nclass Box {\n+fill()\n+seal()\n+tip()\n}\nclass Lid {\n+shut()\n+lift()\n}\n@enduml\n"
    code = {"box.py": python("Box", "fill", "seal", "tip"), "parts.py": "SIZE = 1\n" + python("Lid", "shut", "lift")}
    repo.commit(code | {first: script})
    repo.commit({"parts.py": "SIZE = 1\n"})
    repo.commit({first: None} | {last: script.replace("@enduml", "Box --> Lid\n@enduml")})
    [row] = Codebase(repo.path).report("stale-diagrams").rows
    assert row["verdict"] == "stale"
    assert row["findings"][0].startswith("shows `Lid`, which was removed")


def test_no_history_is_parsed_of_a_minified_bundle_or_of_a_file_that_only_quotes_a_class(repo):
    repo.commit({"a.puml": "@startuml\nclass Box {\n+fill()\n+seal()\n}\n@enduml\n"})
    for turn, methods in enumerate([["fill", "seal"], ["fill", "seal", "tip"], ["fill", "tip"], ["fill"]]):
        bundle = "class Box{fill(){}seal(){}};" + f"a={turn};" * 500
        repo.commit({"box.py": python("Box", *methods), "all.js": bundle, "quote.py": f"TEXT = 'class Box {turn}'\n"})
    codebase = Codebase(repo.path)
    [row] = codebase.report("stale-diagrams").rows
    assert row["findings"][0].startswith("shows `Box.seal`, which was removed")
    read = codebase.rows(
        "select path, count(*) as n from raw.changes semi join raw.code_reads using (blob_id) group by 1"
    )
    assert {row["path"]: row["n"] for row in read} == {"box.py": 4, "all.js": 1, "quote.py": 1}
