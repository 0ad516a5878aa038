"""What one blob gives, in each language and in each state."""

import json
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.blobs import Blob, read_blobs
from coupdate.sources.parsing.languages import LANGUAGES, language_of
from coupdate.sources.terms import IDENTIFIER, identifiers

# Each says the same: `run` takes a `Shape` and calls `draw` with a local, `count`, and the constant `LIMIT`.
PROGRAMS = {
    "a.c": """/* note */
#define LIMIT 3
typedef struct { int side; } Shape;
void run(Shape *shape) { int count = LIMIT; draw(shape, count); }
""",
    "a.cpp": """// note
const int LIMIT = 3;
class Shape { int side; };
void Canvas::run(const Shape &shape) { auto count = LIMIT; gfx::draw(shape, count); }
""",
    "a.h": """// note
namespace gfx {
const int LIMIT = 3;
class Shape { void run(Shape &shape) { int count = LIMIT; draw<int>(shape, count); } };
}
""",
    "a.cs": """// note
class Shape { const int LIMIT = 3; void run(Shape shape) { var count = LIMIT; shape.draw(count); } }
""",
    "a.go": """package a // note
const LIMIT = 3
type Shape struct{ side int }
func run(shape *Shape) { count := LIMIT; shape.draw(count) }
""",
    "a.java": """/** note */
class Shape { static final int LIMIT = 3; void run(Shape shape) { int count = LIMIT; shape.draw(count); } }
""",
    "a.js": """// note
const LIMIT = 3;
class Shape {}
const run = (shape = new Shape()) => { let count = LIMIT; shape.draw(count); };
""",
    "a.ts": """// note
export const LIMIT: number = 3;
interface Shape { side: number }
export function run(shape: Shape): void { const count = LIMIT; draw(shape, count); }
""",
    "a.tsx": """// note
const LIMIT = 3;
type Shape = { side: number };
function run(shape: Shape) { const count = LIMIT; return <p>{draw(shape, count)}</p>; }
""",
    "a.py": """LIMIT = 3
class Shape:
    '''note'''
def run(shape: Shape):
    count = LIMIT
    shape.draw(count)
""",
    "a.rs": """/// note
const LIMIT: u32 = 3;
cfg_drawing! {
    pub struct Shape { side: u32 }
    fn run(shape: &Shape) { let count = LIMIT; assert!(draw(shape, count)); }
}
""",
    "a.rb": """# note
LIMIT = 3
class Shape; end
def run(shape = Shape.new)
  count = LIMIT
  shape.draw(count)
end
""",
    "a.php": """<?php // note
const LIMIT = 3;
class Shape {}
function run(Shape $shape) { $count = LIMIT; $shape->draw($count); }
""",
    "a.kt": """// note
const val LIMIT = 3
class Shape
fun run(shape: Shape) {
  val count = LIMIT
  shape.draw(count)
}
""",
    "a.swift": """// note
let LIMIT = 3
struct Shape {}
func run(with shape: Shape) { let count = LIMIT; shape.draw(times: count) }
""",
    "a.scala": """// note
class Shape
object A { val LIMIT = 3; def run(shape: Shape) = { val count = LIMIT; shape.draw(count) } }
""",
    "a.vue": """<template><p @click="run()">count</p></template>
<script lang="ts">
// note
const LIMIT: number = 3;
class Shape {}
function run(shape: Shape) { const count = LIMIT; draw(shape, count); }
</script>
<style>p { count: 1 }</style>
""",
    "a.ipynb": r"""{"cells": [{"cell_type": "code", "source": ["# note\n", "LIMIT = 3\n", "!ls\n",
"class Shape: pass"]},
{"cell_type": "code", "source": "def run(shape: Shape):\n  count = LIMIT\n  shape.draw(count)"},
{"cell_type": "code", "source": ["%%bash\n", "count=1"]}, {"cell_type": "markdown", "source": ["# count"]}]}""",
    "a.pas": """program A; { note }
const Limit = 3;
type Shape = record side: Integer; end;
procedure Run(s: SHAPE); var count: Integer; begin count := limit; Draw(s, count) end;
begin end.
""",
}
NEEDS_PASCAL = pytest.mark.skipif(not syntax.can_parse(LANGUAGES["pascal"]), reason="needs coupdate[pascal]")
PATHS = [pytest.param(path, marks=NEEDS_PASCAL if path.endswith(".pas") else ()) for path in PROGRAMS]


def read(path, content):
    content = content.encode() if isinstance(content, str) else content
    return read_blobs([Blob(1, language_of(path).name, len(content), content)]).tables


def rows(tables, table, *columns):
    return set(zip(*(tables[table].get(column, []) for column in columns), strict=True))


def symbols(tables):
    return rows(tables, "blob_symbols", "name", "kind", "role")


def state(tables):
    return tables["blobs"]["state"][0]


@pytest.mark.parametrize("path", PATHS)
def test_each_language_gives_definitions_references_calls_and_comments(path):
    tables = read(path, PROGRAMS[path])
    found = {(name.lower(), kind, role) for name, kind, role in symbols(tables)}
    assert state(tables) == "parsed"
    assert found >= {
        ("run", "routine", "definition"),
        ("draw", "routine", "reference"),
        ("shape", "type", "definition"),
        ("shape", "type", "reference"),
        ("limit", "data", "definition"),
        ("limit", "data", "reference"),
    }
    assert not {name for name, kind, _ in found if kind == "data"} & {"count", "shape", "s"}
    assert ("run", "draw", True) in rows(tables, "blob_calls", "caller", "callee", "is_call")
    assert ["note" in comment for comment in tables["blob_comments"]["comment"]] == [True]


@pytest.mark.parametrize(
    ("path", "text", "defined", "used"),
    [
        ("a.sh", "LIMIT=3\nrun() { local n=$LIMIT; n=1; draw $n; ./b.sh; }", "LIMIT run", "LIMIT draw"),
        ("bin/run", "#!/usr/bin/env bash\nrun() { draw; }", "run", "draw"),
        ("bin/run", "#!/usr/bin/python3\ndef run(): draw()", "run", "draw"),
        ("configure", "#!/bin/sh\n# Generated by GNU Autoconf\nrun() { draw; }", "", ""),
        ("Makefile", "run: draw\n", "", ""),
        ("a.rb", "class A\n  attr_reader :b\n  def c?() = @d = e!\nend", "A b c d", "attr_reader e"),
        (
            "a.sql",
            "CREATE TABLE s.Shape (side int);\nwith w as (select 1) select draw(side) from w;",
            "shape side",
            "draw side",
        ),
        ("a.sql", "{% macro run(a) %}{% set n = a %}{{ p.draw(from=n) if a }} text {% endmacro %}", "run", "p draw"),
        ("a.yml", "run:\n  draw: 1\n", "", ""),
        ("a.sql", "create table run (a int[] default '{{1,2}}');", "run a", ""),
        ("a.yml", "sources:\n- name: a\n- tables: [{name: 'c'}]\n  name: b  # note\n", "a b c", ""),
        ("a.md", "# Run\n", "", ""),
        (
            "a.ipynb",
            '{"cells": [{"cell_type": "code", "source": "a = 1"}], "metadata": {"kernelspec": {"language": "R"}}}',
            "",
            "",
        ),
    ],
)
def test_exactly_these_names_are_defined_and_used(path, text, defined, used):
    found = symbols(read(path, text))
    assert {name for name, _, role in found if role == "definition"} == {*defined.split()}
    assert {name for name, _, role in found if role == "reference"} == {*used.split()}


def test_a_notebook_full_of_pictures_still_gives_its_code():
    cell = {
        "cell_type": "code",
        "source": ["def run(): pass"],
        "outputs": [{"data": {"image/png": "iVBOR+w0KG/" * 900}}],
    }
    tables = read("a.ipynb", json.dumps({"cells": [cell]}, indent=1))
    assert symbols(tables) == {("run", "routine", "definition")}
    assert {*tables["blob_terms"]["term"]} == {"def", "run", "pass"}


def test_a_grammar_is_loaded_only_for_a_file_that_needs_it():
    script = (
        "import sys\nfrom coupdate.sources.parsing.blobs import Blob, read_blobs\n"
        "read_blobs([Blob(1, 'ruby', 1, b'a'), Blob(2, 'yaml', 4, b'a: 1')])\n"
        "print(*{name.partition('.')[0] for name in sys.modules if name.startswith('tree_sitter_')})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["tree_sitter_ruby"]


def test_c_tells_declarations_from_definitions_and_reads_macro_bodies():
    tables = read(
        "a.h",
        """extern int verbose;
int *total;
char *name_of(int code);
char *label(int code) { int helper(void); return name_of(code); }
#define FAIL(why) do { report(why, "not_called()", verbose); } while (0)
""",
    )
    assert symbols(tables) == {
        ("verbose", "data", "declaration"),
        ("verbose", "data", "reference"),
        ("total", "data", "definition"),
        ("name_of", "routine", "declaration"),
        ("name_of", "routine", "reference"),
        ("helper", "routine", "declaration"),
        ("label", "routine", "definition"),
        ("FAIL", "routine", "definition"),
        ("report", "routine", "reference"),
    }
    assert rows(tables, "blob_calls", "caller", "callee", "is_call") == {
        ("label", "name_of", True),
        ("FAIL", "report", True),
        ("FAIL", "verbose", False),
    }


def test_a_call_belongs_to_the_innermost_named_routine():
    tables = read("a.py", "start()\ndef outer():\n    def inner():\n        deep()\n    f = lambda: near()\n")
    assert rows(tables, "blob_calls", "caller", "callee") == {(None, "start"), ("inner", "deep"), ("outer", "near")}


def test_a_local_hides_a_global_only_in_its_own_routine():
    tables = read("a.c", "int f(int size) { return size; }\nint g(void) { return size + size; }")
    assert ("size", "reference", 2) in rows(tables, "blob_symbols", "name", "role", "n")


def test_broken_syntax_keeps_what_is_whole():
    tables = read("a.c", "void good(void) { call(); }\nvoid bad( { ]]] @@\n")
    assert {("good", "routine", "definition"), ("call", "routine", "reference")} <= symbols(tables)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encodings_and_line_ends_give_the_same_symbols(encoding):
    source = PROGRAMS["a.c"].replace("note", "café")
    assert symbols(read("a.c", source.replace("\n", "\r\n").encode(encoding))) == symbols(read("a.c", source))


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        ("a.c", b"", "parsed"),
        ("a.ipynb", b"", "parsed"),
        ("a.c", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.js", "function a(b){return b+1};" * 200, "minified"),
        ("a.md", "A paragraph that nobody wrapped. " * 200, "text"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_states(path, content, expected):
    assert state(read(path, content)) == expected


def test_other_text_gives_its_words_and_lines():
    tables = read("redis.conf", "maxmemory-policy noeviction\nmaxmemory 0\n")
    assert rows(tables, "blob_terms", "term", "n") == {("maxmemory", 2), ("policy", 1), ("noeviction", 1)}
    assert len(tables["blob_lines"]["line_key"]) == 1


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        ("// Code generated by protoc-gen-go. DO NOT EDIT.", True),
        ("/* Automatically generated by generate-command-code.py, do not edit. */", True),
        ("# This file is automatically @generated by Cargo.", True),
        ("// <auto-generated />", True),
        ("# Generated by Django 4.2", True),
        ("// Parses the token generated by the server.", False),
        ("# Do not modify the list while iterating.", False),
        ("\n" * 100 + "// DO NOT EDIT", False),
    ],
    ids=lambda value: str(value).strip()[:20],
)
def test_generated_files_are_known_by_a_marker_near_the_top(head, expected):
    assert read("a.txt", head)["blobs"]["is_generated"] == [expected]


def test_source_that_takes_too_long_is_read_as_text(monkeypatch):
    monkeypatch.setattr(syntax, "BASE_SECONDS", -1e6)
    tables = read("a.c", PROGRAMS["a.c"] * 200)
    assert (state(tables), symbols(tables)) == ("text", set())
    assert ("draw", 200) in rows(tables, "blob_terms", "term", "n")


@pytest.mark.parametrize("path", ["a.c", "a.js", "a.py", "a.rs"])
def test_deep_nesting_does_not_overflow_the_stack(path):
    assert state(read(path, "x = " + "f(\n" * 3000 + ")\n" * 3000)) in ("parsed", "text")


@given(st.sampled_from(list(PROGRAMS)), st.lists(st.tuples(st.integers(0, 200), st.binary(max_size=4)), max_size=8))
def test_damaged_source_gives_consistent_rows(path, edits):
    content = bytearray(PROGRAMS[path].encode())
    for at, inserted in edits:
        content[at : at + 3] = inserted
    tables = read(path, bytes(content))
    for columns in tables.values():
        assert len({len(values) for values in columns.values()}) == 1
    called = {callee for callee, is_call in rows(tables, "blob_calls", "callee", "is_call") if is_call}
    assert called == {name for name, kind, role in symbols(tables) if (kind, role) == ("routine", "reference")}


def test_a_version_reads_the_same_whichever_came_before_it():
    kept = "/* as in\n}\nhidden(); */\nvoid kept(void) {\n  shared();\n}\n"
    version = kept + kept.replace("kept", "added") + kept
    alone = read("a.c", version)
    read("a.c", kept + "void removed(void) {\n  gone();\n}\n")
    assert read("a.c", version) == alone
    assert rows(alone, "blob_calls", "caller", "callee", "n") == {("kept", "shared", 2), ("added", "shared", 1)}


@given(st.lists(st.text(st.characters(max_codepoint=127), max_size=6) | st.sampled_from(["a_1", "x" * 32, "9", " "])))
def test_ascii_text_has_the_identifiers_that_the_pattern_finds(pieces):
    text = "".join(pieces)
    assert identifiers(text) == Counter(IDENTIFIER.findall(text))
