"""The parts of the line ranker, each against a plain way to do the same."""

import random
from difflib import unified_diff
from itertools import pairwise

import numpy as np
import pytest

from coupdate import Question
from coupdate.ranking.places import focus
from coupdate.ranking.places.alarms import Thresholds
from coupdate.ranking.places.clues import Clues
from coupdate.ranking.places.features import RankedFile
from coupdate.ranking.places.gaps import Gaps
from coupdate.ranking.places.hits import Hits
from coupdate.ranking.places.lines import NAME, Lines, Shape, keys_of, phrases_of, words_of
from coupdate.ranking.places.model import spread
from coupdate.ranking.places.past import UNKNOWN, KnownFile, Past
from coupdate.ranking.places.texts import Texts
from coupdate.sources.terms import line_keys

NO_PAST = Past(np.zeros(0, int), [], [], np.zeros(0, int), np.zeros(0, int), np.zeros(0, bool))
RELEASES = ("2.10.0", "2.9.1", "2.9", "1.0")
PIECES = ("HTTPServer", "parseURL", "max_form_parts", "max_form_bytes", "größe", "x", "utf8Len", "42", "ABC", " ", "\t")
PIECES += ("(", ".", "\n", "\r\n", "\n\n", ", ", "a_very_long_name_number_1_of_them")


def text_of(content, path="a.py", past=NO_PAST, known=UNKNOWN):
    return Texts().get(path, content.encode(), past, known)


def diff_of(old, new):
    return "".join(unified_diff(old.splitlines(True), new.splitlines(True), "a/a.py", "b/a.py"))


@pytest.mark.parametrize("seed", range(10))
def test_an_index_holds_what_the_patterns_find_on_each_line(seed):
    chance = random.Random(seed)
    lines = Lines("".join(chance.choices(PIECES, k=chance.choice([1, 5, 300]))).encode())
    cuts = {
        "name": NAME.findall,
        "word": words_of,
        "phrase": phrases_of,
        "pair": lambda line: [b" ".join(pair) for pair in pairwise(NAME.findall(line))],
    }
    for family, cut in cuts.items():
        expected = {int(key) << 32 | at for at, line in enumerate(lines.texts) for key in keys_of(family, cut(line))}
        assert lines.index(family).tolist() == sorted(expected)
    assert set(lines.keyed[0].tolist()) == line_keys(lines.content.decode())
    names = sorted(set(NAME.findall(lines.content)))
    assert len(set(keys_of("name", names).tolist())) == len(names)


def test_the_shapes_of_lines():
    lines = Lines(b"import os\n\n# why\ndef f(a):\n    if a:\n        g(1,\n        )\nint h(void)\n{\nTitle\n=====\n")
    expected = [Shape.IMPORT, Shape.BLANK, Shape.COMMENT, Shape.HEAD, 0, Shape.ITEM, Shape.CLOSE, Shape.HEAD]
    assert lines.shapes.tolist() == [*expected, 0, Shape.HEAD, 0]
    assert lines.heads.tolist() == [-1, -1, -1, 3, 3, 3, 3, 7, 7, 9, 9]


@pytest.mark.parametrize(
    ("top", "is_licence"),
    [
        ("/*\n * Copyright 2020 The Authors\n *\n * Some terms\n */\n", True),
        ("#!/bin/sh\n# Licensed under some terms\n# and more\n", True),
        ("<?php\n\n// Copyright The Authors\n", True),
        ("<!-- SPDX-License-Identifier: MIT -->\n", True),
        ("// Reads the rows\n// of a file\n", False),
        ("#include <licence.h>\n", False),
    ],
)
def test_a_licence_and_lines_without_a_word_are_filler(top, is_licence):
    lines = Lines(f"{top}open(copyright) {{\n  return false;\n}}\n\nend\n".encode())
    assert lines.is_filler.tolist() == [is_licence] * top.count("\n") + [False, True, True, True, True]


@pytest.mark.parametrize(("is_applied", "above"), [(True, 0), (False, 0), (True, 7), (False, 7)])
def test_an_edit_is_found_whether_or_not_the_file_has_it_or_has_moved_on(is_applied, above):
    old = "".join(f"value_{n} = {n}\n" for n in range(30))
    new = old.replace("value_9 = 9\n", "first = 1\nsecond = 2\n").replace("value_25 = 25\n", "")
    text = text_of("# more\n" * above + (new if is_applied else old))
    spots = list(focus.edited(Question(diff=diff_of(old, new)), {"a.py": text}))
    expected = [(9, 11), (26, 26)] if is_applied else [(9, 10), (25, 26)]
    assert [(spot.lines.start - above, spot.lines.stop - above) for spot in spots] == expected
    assert (spots[0].removed, spots[0].added) == ([b"value_9 = 9"], [b"first = 1", b"second = 2"])


def test_an_edited_line_is_no_evidence_for_itself():
    old = "use(old_name)\n" + "pass\n" * 9 + "keep(old_name)\n"
    new = old.replace("use(old_name)", "use(new_name)")
    texts = {"a.py": text_of(new)}
    spots = list(focus.edited(Question(diff=diff_of(old, new)), texts))
    hits = Hits([*texts.values()], Clues(spots, texts), spots)
    assert hits.line[hits.clue == hits.number["name", b"old_name"]].tolist() == [10]
    assert hits.lacks(b"new_name")
    assert {"gone", "replaced"} <= hits.clues.found["name", b"old_name"].keys()


def clues_of(old, new, **others):
    texts = {"a.py": text_of(new)} | {f"{name}.py": text_of(text, f"{name}.py") for name, text in others.items()}
    return Clues(list(focus.edited(Question(diff=diff_of(old, new)), texts)), texts), texts


@pytest.mark.parametrize(
    ("added", "gaps"),
    [
        ("    return known_name(item)\n", {}),
        ("    return round_price(item)  # see other_name\n", {"call_nowhere": 1}),
        ("    return self.cents + MAX_CENTS\n", {"own_nowhere": 1, "constant_nowhere": 1}),
        ("    return Decimal(item)\n", {"unimported": 1}),
        ("import fractions\n", {"unused_import": 1}),
        ("import fractions\nfractions.gcd(1)\n", {}),
        ("def _round_price(item):\n    pass\n", {"unused_private": 1}),
        ("def round_price(item):\n    pass\nround_price(1)\n", {}),
    ],
)
def test_the_names_that_a_change_leaves_hanging(added, gaps):
    old = "def known_name(item):\n    self.item = item\n"
    assert Gaps(*clues_of(old, old + added, b="from decimal import Decimal\n")).found["a.py"] == gaps


def test_the_items_beside_a_new_one_and_a_repeated_removal_are_clues():
    old = "COLOURS = [\n    RED,\n    BLUE,\n]\n" + ("pass\n" * 9 + "paint(old_brush)\n") * 2
    clues, _ = clues_of(old, old.replace("RED,\n", "RED,\n    GREEN,\n").replace("old_brush", "brush"))
    assert {name for (_, name), kinds in clues.found.items() if "neighbour" in kinds} == {b"RED", b"BLUE"}
    assert clues.found["name", b"old_brush"]["repeated"] == 0.5


def test_each_line_of_a_list_of_imports_is_an_import():
    lines = Lines(b'import (\n\t"fmt"\n\n\t"os"\n)\n\nmod tests {\n\trun(1);\n}\n')
    assert np.flatnonzero(lines.shapes & int(Shape.IMPORT)).tolist() == [0, 1, 3, 6]


def test_a_line_keeps_its_past_when_it_moves_and_loses_a_hidden_update():
    (key,) = line_keys("total = price * count")
    touches = np.array([7 << 32 | key] * 2), np.array([0, 1]), np.array([True, False])
    past = Past(np.array([3, 5]), ["c3", "c5"], ["Add", "Mend"], *touches)
    content, known = "\n\n        total = price * count\n", KnownFile(7, "source")
    assert [one.tolist() for one in text_of(content, past=past, known=known).touches[:2]] == [[2, 2], [0, 1]]
    assert text_of(content, past=past.without([5]), known=known).touches[1].tolist() == [0]
    assert not len(text_of(content, "b.py", past).touches[0])


def test_of_lines_that_would_mean_the_same_edit_only_the_best_is_shown():
    logit, file, line = np.array([1, 3, 2, 0], np.float32), np.array([0, 0, 0, 1]), np.array([10, 30, 51, 30])
    assert spread(logit, file, line, 10).tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "heading", ["## [{}] - 2020-01-02\n\n", "# {} (May 1st)\n\n", "Version {}\n-------\n\n", "=== Shop v{} ===\n\n"]
)
def test_all_releases_but_the_latest_two_are_old_in_either_order(heading):
    sections = [f"{heading.format(number)}Python 3.8 is gone.\n- 1.5 times as fast\n" for number in RELEASES]
    size = sections[0].count("\n")
    assert text_of("".join(sections), "CHANGELOG.md").old_releases == range(2 * size, 4 * size)
    assert text_of("".join(sections[::-1]), "CHANGELOG.md").old_releases == range(2 * size)
    assert not text_of("".join(sections[:2]), "CHANGELOG.md").old_releases
    assert not text_of("".join(sections), "docs/guide.md").old_releases


def test_a_place_is_a_warning_by_both_checkers_together():
    untouched = [RankedFile("sure.py", 0.9, 4.0), RankedFile("unseen.py", 0.1, -np.inf)]
    paths, alarms = ["sure.py", "unseen.py", "unseen.py", "touched.py"], np.array([-1.3, -0.1, 2.0, 0.0], np.float32)
    margins = Thresholds(file=1.0, line=-1.0).margins(paths, alarms, untouched)
    assert margins == pytest.approx([(-0.6 + 3) / 3, (1.8 - 2) / 3, (6 - 2) / 3, 1 - 1.3], abs=1e-6)
    assert (Thresholds(np.inf, np.inf).margins(paths, alarms, untouched) == -np.inf).all()
