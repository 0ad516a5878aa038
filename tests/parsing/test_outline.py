import pytest

from coupdate.sources.parsing.outline import Span, outline, symbols_at
from coupdate.sources.parsing.sections import slug


def test_a_line_belongs_to_the_innermost_definition():
    text = "import os\n\nclass Shop:\n    size = 1\n\n    def open(self):\n        return 1\n\nx = 2\n"
    assert outline("a.py", text) == [Span("Shop", "type", 3, 7), Span("open", "routine", 6, 7)]
    assert symbols_at("a.py", text, [1, 4, 7, 9]) == [None, "Shop", "open", None]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_lines_keep_their_numbers_where_c_is_parsed_in_pieces(end):
    text = "int one(void) {\n  return 1;\n}\n#define TWO(x) 2\nstruct pair {\n  int a;\n};\n"
    text = (text + "int two(void)\n{\n  one();\n}\n").replace("\n", end)
    spans = [("one", 1, 3), ("TWO", 4, 4), ("pair", 5, 7), ("two", 8, 11)]
    assert [(span.name, span.first, span.last) for span in outline("a.c", text)] == spans
    assert symbols_at("a.c", text, [10, 3, 6]) == ["two", "one", "pair"]


def test_a_comment_in_a_block_of_code_is_no_heading():
    text = "intro\n# Install\nRun\n```\n# as root\n```\n## Use\ntext\n"
    assert outline("README.md", text) == [Span("Install", "section", 2, 6), Span("Use", "section", 7, 8)]


def test_underlined_headings_and_other_files():
    text = "Config\n======\n\ntext\n\nKeys\n````\nmore\n"
    assert symbols_at("docs/config.rst", text, [4, 8]) == ["Config", "Keys"]
    assert outline("run.sh", "# a comment\n") == []


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        ("a.rb", "module A::B\n  def self.c?\n    1\n  end\nend", "B c c c B"),
        ("a.php", "<?php\nclass A {\n  function b() {\n  }\n}", "- A b b A"),
        ("a.kt", "object A {\n  fun String.b() {\n  }\n}", "A b b A"),
        ("a.swift", "extension A.B {\n  init() {\n  }\n}", "B init init B"),
        ("a.scala", "trait A {\n  def b =\n    1\n}", "A b b A"),
        ("run", "#!/bin/sh\nsay-so() {\n  :\n}", "- say-so say-so say-so"),
        ("a.sql", "create table s.a (\n  b int\n);\nselect 1;", "a a a -"),
        ("a.sql", "select 1\n{% macro a(b,\n c) %}\ntext\n{% endmacro %}\nmore", "- a a a a -"),
        ("a.svelte", "<p>{a}</p>\n<script>\nfunction b() {\n}\n</script>\n<p/>", "- - b b - -"),
        ("a.ipynb", '{"cells": [\n{"cell_type": "code", "source": [\n"def a():\\n",\n" pass"\n]}]}', "- - a a -"),
        ("a.yml", "a:\n  b:\n    - c: 1\n    - 2\n'd': 1", "a a.b a.b.c a.b d"),
        ("a.toml", "a = 1\n[b.c]\nd = [\n 1]", "a b.c b.c.d b.c.d"),
        ("a.json", '{\n"a": {\n"b": 1\n}\n}', "- a a.b a -"),
        ("a.md", "---\ntitle: a\n---\n# B\n~~~\n# c\n~~~\n````\n```\n# d\n````\n# C#", "- - - B B B B B B B B C#"),
        ("a.rst", "=====\n  A\n=====\ntext", "- A A A"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_line_has_its_name(path, text, names, end):
    lines = range(1, text.count("\n") + 2)
    assert [name or "-" for name in symbols_at(path, text.replace("\n", end), lines)] == names.split()


@pytest.mark.parametrize(
    ("title", "anchor"),
    [("Views / Templates", "views--templates"), ("`a_b<T>` [C](d.md) <b>2</b>!", "a_bt-c-2"), ("हिन्दी", "हिन्दी")],
)
def test_a_heading_has_the_anchor_that_github_gives_it(title, anchor):
    assert slug(title) == anchor
