"""What to look for in other lines: the names, words, lines and past updates that a question brings up."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.lines import NAME, Family, Shape, phrases_of, words_of
from coupdate.ranking.places.past import Past
from coupdate.ranking.places.texts import Text
from coupdate.sources.diffs import declared_names


class Kind(NamedTuple):
    family: Family
    pull: float  # how much it counts in choosing the lines that the model gets to see
    says: str  # as a reason, after what the line holds


KINDS = {
    "gone": Kind("name", 2, "which the change removes"),
    "replaced": Kind("name", 1, "which the change replaces with another name"),
    "fewer": Kind("name", 1, "which the change uses less"),
    "fresh": Kind("name", 1, "which the change adds"),
    "kept": Kind("name", 0.7, "like a line that changes"),
    "called": Kind("name", 0.3, "which a changed line calls"),
    "context": Kind("name", 0.3, "like a line beside the change"),
    "routine": Kind("name", 1.5, "inside which the change edits"),
    "new_definition": Kind("name", 0.5, "which the change defines"),
    "changed_definition": Kind("name", 1.5, "whose definition changes"),
    "sibling": Kind("name", 1.5, "beside which the change adds a similar name"),
    "asked": Kind("name", 1.5, "which the question names"),
    "defined": Kind("name", 0.5, "which a given file defines"),
    "owner": Kind("name", 0.5, "inside which the change edits"),
    "new_import": Kind("name", 0.3, "which the change imports"),
    "repeated": Kind("name", 1, "which the change removes in several places"),
    "neighbour": Kind("name", 1, "beside which the change adds a line like its own"),
    "next_definition": Kind("name", 1, "beside which the change adds a definition"),
    "file_name": Kind("name", 0.7, "the name of a file that comes or goes, or of one beside it"),
    "pair_repeated": Kind("pair", 0.5, "like several places that change"),
    "pair_kept": Kind("pair", 0.4, "like a line that changes"),
    "pair_gone": Kind("pair", 1, "which the change rewrites elsewhere"),
    "pair_added": Kind("pair", 0.4, "which the change writes elsewhere"),
    "pair_context": Kind("pair", 0.15, "like a line beside the change"),
    "line_removed": Kind("line", 3, "a copy of a line that changes"),
    "line_added": Kind("line", 0.5, "a copy of a line that the change adds"),
    "line_context": Kind("line", 1, "a copy of a line beside the change"),
    "import_beside": Kind("line", 0.5, "beside an import that the change may need, in another file"),
    "undefined_word": Kind("word", 0.7, "like a name that the change uses and does not define"),
    "unused_word": Kind("word", 0.5, "like a name that the change defines and does not use"),
    "about_word": Kind("word", 2, "from the description"),
    "new_word": Kind("word", 0.7, "like a new name"),
    "routine_word": Kind("word", 0.7, "like the routine that changes"),
    "edit_word": Kind("word", 0.2, "like the lines that change"),
    "path_word": Kind("word", 0.7, "like the name of a changed file"),
    "about_phrase": Kind("phrase", 2, "from the description"),
    "edit_phrase": Kind("phrase", 0.5, "like a name on a changed line"),
    "routine_phrase": Kind("phrase", 0.7, "like the routine that changes"),
    "hanging_phrase": Kind("phrase", 1, "like a new name that is only used, or only defined"),
    "prose_phrase": Kind("phrase", 0.3, "like a text that changes"),
    "routine_update": Kind("update", 0.4, "changed together with the edited routine in"),
    "same_update": Kind("update", 1, "changed together with the edited lines in"),
    "similar_update": Kind("update", 1, "changed in a similar update,"),
}
COLUMNS = {kind: at for at, kind in enumerate(KINDS)}
PULLS = np.array([kind.pull for kind in KINDS.values()], np.float32)
# The kinds that say what a run of edits removes, adds and lies among.
SIDES = (
    ("gone", "fewer", "kept", "pair_gone", "pair_kept", "line_removed"),
    ("fresh", "pair_added", "line_added"),
    ("context", "pair_context", "line_context"),
)
_SIDE_OF = {kind: side for side, kinds in enumerate(SIDES) for kind in kinds}
_MOST_RUNS = 24  # that are compared one by one
_MOST_LINES = 200  # of each side of a run
_MOST_SPOTS = 120
_MOST_ABOUT = 2000  # characters
_CALLED = re.compile(rb"(\w{3,})!?\(")
_QUALIFIER = re.compile(rb"(?<![\w.:])([A-Z][a-z]\w+|\w{2,}(?=\.[A-Za-z]|::))")
_ROUTINE = re.compile(rb"\b(?!func\b|pub\b|function\b)(\w{3,})(?:<[^()]*>)? ?\(")
_TYPE = re.compile(rb"\b[A-Z]\w*[a-z]\w*")
IMPORT = re.compile(rb'(?:import|from|(?:pub )?use|using|#include)\b|"[\w./-]+"$')
PROSE = re.compile(rb"//|/\*|\*|# ")
_TEXT = re.compile(rb'(?://|/\*|^\*|# ).*|"[^"]* [^"]*"|^(?:\S+ ){5}[^;{(=]*$')


class Clues:
    """For each family and text, its strength from 0 to 1 in each kind, and where in the change it came up."""

    def __init__(self, spots: Sequence[Spot], texts: Mapping[str, Text]) -> None:
        self.found: dict[tuple[Family, bytes], dict[str, float]] = defaultdict(dict)
        self.origin: dict[tuple[str, bytes], Spot] = {}  # by kind and text
        # By path: the names that its edits remove, those that may need an import, and those that they import.
        self.dropped: dict[str, set[bytes]] = defaultdict(set)
        self.qualifiers: dict[str, set[bytes]] = defaultdict(set)
        self.imported: dict[str, set[bytes]] = defaultdict(set)
        self.written: Counter[bytes] = Counter()
        self.erased: Counter[bytes] = Counter()
        for spot in spots:
            self.written.update(_names(spot.added))
            self.erased.update(_names(spot.removed))
        self._written_lines = {line for spot in spots for line in spot.added}
        self._written_pairs = {pair for spot in spots for pair in _pairs(spot.added[:_MOST_LINES])}
        self.declared: dict[bytes, set[str]] = defaultdict(set)  # by name, in which files
        self.of_runs: list[tuple[int, int, Family, Collection[bytes]]] = []  # the run's number, a side and its clues
        self._runs_with: Counter[tuple[str, bytes]] = Counter()
        self.spots = sorted(spots, key=lambda spot: len(spot.added) + len(spot.removed))[:_MOST_SPOTS]
        for number, spot in enumerate(self.spots):
            self._read(number, spot)
            self._neighbours(spot)
            if spot.lines is not None:
                self._surroundings(spot, spot.lines, texts[spot.path])
        for (kind, text), runs in self._runs_with.items():
            if runs > 1:
                self.add(
                    "repeated" if kind == "gone" else "pair_repeated", [text], 1 - 1 / runs, self.origin[kind, text]
                )
        for path, names in self.imported.items():
            self.qualifiers[path], self.imported[path] = self.qualifiers[path] - names, names - self.qualifiers[path]

    def add(self, kind: str, texts: Iterable[bytes], strength: float = 1, spot: Spot | None = None) -> None:
        family = KINDS[kind].family
        for text in texts:
            strengths = self.found[family, text]
            if strength > strengths.get(kind, 0):
                strengths[kind] = strength
                if spot:
                    self.origin[kind, text] = spot

    def describe(self, about: str, past: Past) -> None:
        text = about[:_MOST_ABOUT].encode(errors="replace")
        names, words = _names([text]), set(words_of(text))
        strength = min(1, 12 / max(len(words), 1)) ** 0.5
        self.add("asked", names, 0.4 * strength)
        self.add("asked", filter(is_compound, names), strength)
        self.add("about_word", words, strength)
        self.add("about_phrase", phrases_of(text), strength)
        index, likeness = _subject_words(past), np.zeros(len(past.subjects))
        for word in sorted(words & index.keys()):
            likeness[index[word]] += math.log(1 + len(likeness) / len(index[word])) ** 2
        for update in np.argsort(-likeness, kind="stable")[:12].tolist():
            self.add("similar_update", [b"%d" % update], min(1, likeness[update] / 100))

    def name_files(self, paths: Sequence[str]) -> None:
        for path in paths[:_MOST_SPOTS]:
            self.add("path_word", words_of(_stem(path)), len(paths) ** -0.25, Spot(path, None, [], [], []))

    def name_new_files(self, paths: Sequence[str], others: Collection[str]) -> None:
        """A list that has the files beside a new one may need it too."""
        for path in paths[:_MOST_RUNS]:
            spot, folder = Spot(path, None, [], [], []), path.rpartition("/")[0]
            self.add("file_name", NAME.findall(_stem(path)), 1, spot)
            beside = (_stem(other) for other in others if other.rpartition("/")[0] == folder)
            self.add("file_name", NAME.findall(b" ".join(beside)), 0.4, spot)

    def whole_file(self, text: Text) -> None:
        """For a file that is given without saying where it changes."""
        heads = np.flatnonzero(text.lines.shapes & int(Shape.HEAD))[:400].tolist()
        names = [name for line in heads for name in defined(text.lines.stripped[line][:200])]
        self.add("defined", names, 1, Spot(text.path, None, [], [], []))

    def _read(self, number: int, spot: Spot) -> None:
        removed, added = spot.removed[:_MOST_LINES], spot.added[:_MOST_LINES]
        old, new, beside = set(_names(removed)), set(_names(added)), set(_names(spot.context))
        strength = (1 + len(old | new) / 25) ** -0.5  # one name among many says less
        gone, fresh = {name for name in old if not self.written[name]}, {name for name in new if not self.erased[name]}
        old_pairs = _pairs(removed)
        declared, was_declared = _declared(added), _declared(removed)
        novel = {word for name in fresh if name in declared or is_compound(name) for word in words_of(name)}
        texts: dict[str, Collection[bytes]] = {
            "gone": gone,
            "replaced": gone if fresh and len(removed) == len(added) and len(gone) <= 3 else (),
            "fewer": old - new - gone,
            "fresh": new - old,
            "kept": old & new,
            "called": _CALLED.findall(b"\n".join(added)),
            "new_definition": declared - was_declared,
            "changed_definition": was_declared,
            "pair_gone": old_pairs - self._written_pairs,
            "pair_kept": old_pairs & self._written_pairs,
            "edit_phrase": {phrase for name in old | new if is_compound(name) for phrase in phrases_of(name)},
            "pair_added": _pairs(added[:40]),
            "line_removed": removed if spot.is_pointed else set(removed) - self._written_lines,
            "line_added": added,
            "new_word": novel,
            "edit_word": {word for name in (old ^ new) or old for word in words_of(name)},
            "prose_phrase": {
                one for line in removed[:20] + added[:20] for text in _TEXT.findall(line) for one in phrases_of(text)
            },
        }
        around = {"context": beside - old - new, "pair_context": _pairs(spot.context), "line_context": spot.context}
        for kind, found in (texts | around).items():
            self.add(kind, found, 1 if kind in around else strength, spot)
            if number < _MOST_RUNS and kind in _SIDE_OF and found:
                self.of_runs.append((number, _SIDE_OF[kind], KINDS[kind].family, found))
            if kind in ("gone", "pair_gone"):
                self._runs_with.update((kind, text) for text in found)
        for name in declared:
            self.declared[name].add(spot.path)
        for name in filter(is_compound, beside - new):
            if shared := novel.intersection(words := words_of(name)):
                self.add("sibling", [name], len(shared) / len(words), spot)
        self.dropped[spot.path] |= old - new
        for line in added:
            if IMPORT.match(line):
                self.imported[spot.path].update(imported := set(NAME.findall(line)[-3:]) - old)
                self.add("new_import", imported, 1, spot)
            elif not PROSE.match(line):
                self.qualifiers[spot.path].update(set(_QUALIFIER.findall(line)) - old - declared)

    def _neighbours(self, spot: Spot) -> None:
        """The names that tell the items of a list or switch from the one that is added to it."""
        if 0 < len(spot.added) - len(spot.removed) <= 12:
            added = {_outline(line): line for line in spot.added}
            for line in spot.context:
                like = added.get(_outline(line))
                if like and (names := set(_names([line])).difference(_names([like]))):
                    self.add("neighbour", names, len(names) ** -0.5, spot)

    def _surroundings(self, spot: Spot, lines: range, text: Text) -> None:
        first = min(lines.start, len(text.lines) - 1)
        if (head := text.lines.heads[first]) >= 0:
            names = defined(text.lines.stripped[head][:200])
            strength = (1 + (first - head) / 50) ** -0.5
            self.add("routine", names, strength, spot)
            self.add("routine_word", words_of(b" ".join(names)), strength, spot)
            self.add("routine_phrase", phrases_of(b" ".join(names)), strength, spot)
        if (outer := text.lines.outer_heads[first]) >= 0:
            self.add("owner", _TYPE.findall(text.lines.stripped[outer][:200]), 1, spot)
        if not spot.removed and (text.lines.shapes[lines.start : lines.stop] & int(Shape.HEAD)).any():
            for beside in (text.lines.heads[max(first - 1, 0)], text.lines.ends[lines.stop - 1]):
                if 0 <= beside < len(text.lines):
                    self.add("next_definition", defined(text.lines.stripped[beside][:200]), 1, spot)
        touched, updates, _ = text.touches
        inside = updates[(touched >= max(head, first - 100)) & (touched < min(text.lines.ends[first], first + 100))]
        self.add("routine_update", [b"%d" % update for update in set(inside.tolist())], 1, spot)
        near = updates[(touched >= lines.start - 4) & (touched < lines.stop + 4)]
        for update, count in Counter(near.tolist()).items():
            self.add("same_update", [b"%d" % update], min(1, count / 4) ** 0.5, spot)


def is_compound(name: bytes) -> bool:
    """Whether it is written as code, and not as a word of prose."""
    return b"_" in name or name[1:] != name[1:].lower()


def _outline(line: bytes) -> bytes:
    """What two items of one list have in common."""
    return NAME.sub(b"x", line).replace(b" ", b"")


def _stem(path: str) -> bytes:
    return path.rpartition("/")[2].partition(".")[0].encode(errors="replace")


def _names(lines: Sequence[bytes]) -> list[bytes]:
    return [name for name in NAME.findall(b"\n".join(lines)) if len(name) > 1]


def _pairs(lines: Sequence[bytes]) -> set[bytes]:
    return {b"%b %b" % pair for line in lines for pair in pairwise(NAME.findall(line))}


def _declared(lines: Sequence[bytes]) -> set[bytes]:
    names = (name.encode() for name in declared_names([line.decode(errors="replace") for line in lines]))
    return {name for name in names if len(name) > 2}


def defined(head: bytes) -> list[bytes]:
    return [found[1]] if (found := _ROUTINE.search(head)) else sorted(_declared([head]))


@lru_cache(1)
def _subject_words(past: Past) -> dict[bytes, list[int]]:
    index = defaultdict(list)
    for update, subject in enumerate(past.subjects):
        for word in set(words_of(subject.encode())):
            index[word].append(update)
    return index
