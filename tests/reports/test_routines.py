"""Routines that change together, and hotspots among them."""

import json
import shutil

import pytest

from coupdate import Codebase
from coupdate.errors import CoupdateError
from coupdate.sources import routines as landing
from coupdate.sources.routine_edits import routines
from repos import Repo


def routine(name, body, version=0):
    return f"def {name}(x):\n" + "".join(f"    {body}_{n}(x)\n" for n in range(4)) + f"    return {version}\n\n\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """`load` is renamed, then moved, and then another takes its first name. `save` stays in a file that is renamed."""
    repo = Repo(tmp_path_factory.mktemp("routines"))
    idle = routine("idle", "rest")

    def write(version, message, *, name="load", path="reader.py", writer="writer.py", **more):
        files = {"reader.py": idle, writer: routine("save", "put", version) + routine("wait", "nap")}
        files[path] = files.get(path, "") + routine(name, "get", version)
        return repo.commit(files | more, message)

    write(0, "Start")
    write(1, "Fix a crash on empty input")
    write(1, "Rename", name="parse")
    repo.rename("writer.py", "out.py")
    write(2, "Support lists", name="parse", writer="out.py", **{"notes.md": "Lists\n"})
    write(2, "Move", name="parse", path="parser.py", writer="out.py")
    repo.commit({"reader.py": idle + routine("load", "other")}, "Add another load")
    repo.commit({"parser.py": routine("parse", "get", 3), "notes.md": "More\n"}, "Fix wrong result")
    repo.commit({"parser.py": routine("parse", "get", 3).replace("    return", "    # why\n    return  ")}, "Fix it")
    return repo


def pairs(project, **options):
    rows = Codebase(project.path).report("routine-coupling", **options).rows
    return [tuple(row.values())[:5] for row in rows]


def test_a_routine_keeps_its_history_through_a_rename_and_a_move(project):
    assert pairs(project) == [("out.py", "save", "parser.py", "parse", 3)]
    changes = Codebase(project.path).rows("from routine_changes where kind = 'routine' order by update_seq")
    assert [row["known_as"] for row in changes if row["routine"] == "parse"] == ["load", "load", *["parse"] * 3]
    assert [row["subject"] for row in changes if row["routine"] == "load"] == ["Add another load"]


def test_a_named_file_comes_first_by_any_of_its_paths(project):
    assert pairs(project, files="parser.py") == [("parser.py", "parse", "out.py", "save", 3)]
    assert pairs(project, files=["writer.py"]) == pairs(project, files=[project.path / "out.py"]) == pairs(project)
    with pytest.raises(CoupdateError, match=r"Did you mean parser\.py"):
        pairs(project, files="parsr.py")


def test_two_files_show_why_they_are_coupled_even_if_one_has_no_routines(project, run):
    assert pairs(project, files=["parser.py", "notes.md"]) == [("parser.py", "parse", "notes.md", "", 2)]
    assert "(outside routines)" in run("report", "routine-coupling", "parser.py", "notes.md", cwd=project.path).stdout


def test_depth_and_period_bound_the_updates_whatever_has_been_read(project):
    assert pairs(project)
    assert pairs(project, since="2020-01-03", min_shared=1)[0][4] == 2
    assert pairs(project, until="2020-01-03", min_shared=2) == [("out.py", "save", "parser.py", "parse", 2)]
    shallow = Codebase(project.path).report("routine-coupling", depth=5)
    assert "the nearest have 1" in shallow.why_empty and "latest 5 updates" in shallow.notes[-1]


def test_hotspots_go_down_to_routines_and_their_fixes(project, run):
    def printed(*args):
        return json.loads(run("report", *args, "--format", "json", cwd=project.path).stdout)

    found = [
        (row["routine"], row["bug_fixes"], row["updates"], row["lines"]) for row in printed("hotspots", "--routines")
    ]
    assert found == [("parse", 2, 5, 7), ("save", 1, 3, 6)]
    subjects = [row["subject"] for row in printed("fixes", "--routine", "parse")]
    assert subjects == ["Fix wrong result", "Fix a crash on empty input"]


def test_each_version_is_read_once_only_by_a_report_and_is_forgotten_with_its_commit(project, tmp_path, monkeypatch):
    repo = Repo(
        shutil.copytree(project.path, tmp_path / "copy", ignore=shutil.ignore_patterns(".coupdate")), init=False
    )
    read, real = [], landing.read_edits
    monkeypatch.setattr(landing, "read_edits", lambda where, batch: read.extend(batch) or real(where, batch))
    codebase = Codebase(repo.path)
    codebase.report("hotspots")
    assert not read
    codebase.report("routine-coupling")
    read.clear()
    repo.commit({"new.py": routine("secret", "hide")})
    codebase.report("routine-coupling")
    assert [comparison.path for comparison in read] == ["new.py"]
    repo.git("reset", "-q", "--hard", "HEAD~")
    codebase.report("revisions")
    assert not codebase.rows("from raw.routine_edits where routine = 'secret'")


def test_a_move_may_take_two_commits(repo):
    repo.commit({"a.py": routine("load", "get") + routine("save", "put")})
    repo.commit({"a.py": None})
    repo.commit({"b.py": routine("load", "get"), "test_b.py": routine("save", "put")})
    assert pairs(repo, min_shared=1, all_files=True) == [("b.py", "load", "test_b.py", "save", 1)]
    assert pairs(repo, min_shared=1) == []


def test_a_line_belongs_to_the_innermost_routine_and_a_decorator_to_the_one_below():
    text = "class A:\n size = 1\n\n @cached\n def run(self):\n  def inner():\n   pass\n  go()\n"
    found = {name: "".join(each.own_lines).split() for name, each in routines("a.py", text).items()}
    assert found == {
        "A": ["class", "A:", "size", "=", "1"],
        "A.run": ["@cached", "def", "run(self):", "go()"],
        "A.run.inner": ["def", "inner():", "pass"],
    }


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.go", "package p\nfunc (a *A) run() {}\nfunc (B[K, V]) run() {}\nfunc run() {}\n"),
        ("a.cpp", "void n::A::run() {}\ntemplate <class T> int B<T>::run() {}\nstd::string run() {}\n"),
        ("a.rs", "impl<T> A<T> {\n fn run() {}\n}\nimpl Job for &m::B {\n fn run() {}\n}\nfn run() {}\n"),
        ("a.kt", "fun A.run() {\n}\nfun <T> B<T>.run() {\n}\nfun run() {\n}\n"),
        ("a.js", "A.prototype.run = function () {};\nB.prototype.run = function () {};\nfunction run() {}\n"),
    ],
    ids=lambda value: value[:5],
)
def test_a_method_written_outside_its_type_is_named_with_it(path, text):
    assert list(routines(path, text)) == ["A.run", "B.run", "run"]


def test_methods_of_two_go_types_are_coupled_apart(repo):
    def shapes(square, circle):
        return (
            f"package p\nfunc (s Square) Area() int {{\n\treturn {square}\n}}\n"
            f"func (c *Circle) Area() int {{\n\treturn {circle}\n}}\n"
        )

    repo.commit({"shapes.go": shapes(1, 1)})
    repo.commit({"shapes.go": shapes(2, 1), "floor.go": "package p\nfunc Tile() {}\n"})
    assert pairs(repo, min_shared=1, across=True) == [("floor.go", "Tile", "shapes.go", "Square.Area", 1)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.cpp", "namespace a {\nvoid run() {}\nvoid only() {}\n}\nnamespace b::c {\nnamespace {\nvoid run() {}\n}}"),
        ("a.h", "#if A\nnamespace a {\nvoid run() {}\nvoid only() {}\n}\nnamespace b::c {\nvoid run() {}\n}\n#endif"),
        ("a.php", "<?php\nnamespace a;\nfunction run() {}\nfunction only() {}\nnamespace b\\c;\nfunction run() {}"),
        ("a.php", "<?php namespace a {\nfunction run() {}\nfunction only() {}\n}namespace b\\c {\nfunction run() {}}"),
        ("a.ts", "namespace a {\nfunction run() {}\nfunction only() {}\n}\nexport module b.c {\nfunction run() {}\n}"),
        ("a.rs", "mod z;\nmod a {\nfn run() {}\nfn only() {}\n}\nmod b {\nmod c {\nfn run() {}\n}\n}"),
        ("a.scala", "package a {\ndef run() = 1\ndef only() = 1\n}\npackage b.c {\ndef run() = 1\n}"),
    ],
    ids=lambda value: value[:5],
)
def test_only_namesakes_are_named_with_their_namespaces(path, text):
    assert list(routines(path, f"{text}\n")) == ["a.run", "only", "b.c.run"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.cs", "namespace A {\nclass T {\nvoid run() {}\n}\n}\nnamespace B {\nclass T {\nvoid run() {}\n}\n}"),
        ("a.rb", "module A\nclass T\ndef run\nend\nend\nend\nmodule B\nclass T\ndef run\nend\nend\nend"),
        ("a.rb", "class A::T\ndef run\nend\nend\nclass B::T\ndef run\nend\nend"),
        ("a.cpp", "void A::T::run() {}\nnamespace B {\nvoid T::run() {}\n}\nvoid B::T::run(int overload) {}"),
        ("a.rs", "mod A {\nimpl T {\nfn run() {}\n}\n}\nmod B {\nimpl T {\nfn run() {}\n}\n}"),
    ],
    ids=lambda value: value[:5],
)
def test_methods_of_namesake_types_are_two_routines(path, text):
    assert [name for name in routines(path, f"{text}\n") if "run" in name] == ["A.T.run", "B.T.run"]


def test_a_routine_keeps_its_own_history_as_namesakes_come_and_go(repo):
    def commit(subject, **values):
        """The bodies are alike, so that their lines cannot tell them apart."""
        blocks = {name: f"int run() {{\n  return {value};\n}}\n" for name, value in values.items()}
        text = "".join(
            block if name == "top" else f"namespace {name} {{\n{block}}}\n" for name, block in blocks.items()
        )
        repo.commit({"a.cpp": text}, subject)

    def histories():
        codebase = Codebase(repo.path)
        codebase.report("routine-coupling")
        query = "select routine, list(subject order by update_seq) from routine_changes where routine != '' group by 1"
        return dict(tuple(row.values()) for row in codebase.rows(query))

    commit("Start", old=1)
    commit("Rename the namespace", z=1)
    commit("Edit z, and copy it", a=1, z=2)
    commit("Edit a", a=3, z=2)
    assert histories() == {"z.run": ["Start", "Edit z, and copy it"], "a.run": ["Edit z, and copy it", "Edit a"]}
    commit("Drop a", z=2)
    repo.commit({"notes.md": "Or else the next would be `a.run`, moved.\n"})
    commit("Add one outside", z=2, top=2)
    commit("Edit that", z=2, top=4)
    assert histories() == {"z.run": ["Start", "Edit z, and copy it"], "run": ["Add one outside", "Edit that"]}
    commit("Drop that", z=2)
    assert histories() == {"run": ["Start", "Edit z, and copy it"]}
