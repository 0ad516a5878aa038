"""Puts a clue into words: what the line has, as it is written, and the line of the change that has it too."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from coupdate.ranking.answering.results import Evidence
from coupdate.ranking.answering.wording import Reason, cited_update, is_compound, is_everyday, is_telling
from coupdate.ranking.places.clues import COLUMNS, KINDS
from coupdate.ranking.places.features import Candidates
from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.lines import NAME, NEAR, WORD, phrases_of, words_of

_MOST_TRIED = 8  # clues of one kind
_MOST_LINES = 200  # of an edit
_RARE = 12  # a plain word, or a name that is merely beside the change, links nothing if more lines than these have it
_LONGEST_LINE, _LONGEST_QUOTE = 1000, 80
_OF_REMOVED_LINES = (
    "gone",
    "replaced",
    "fewer",
    "changed_definition",
    "pair_gone",
    "line_removed",
    "repeated",
    "pair_repeated",
)
_OF_WORDS = ("word", "phrase")
_OF_DEFINITIONS = ("routine", "routine_word", "routine_phrase", "owner")
# Names that are written as one thing: a member, a path, a version or an option.
_RUN = re.compile(r"\w+(?:(?:[./-]|::|->)\w+)*")
_VERSION = re.compile(r"\d\.\d+\.\d|\d{2}\.\d|\d\.\d{2}")


class Quote(NamedTuple):
    reason: Reason
    line: int | None = None  # that holds the clue
    is_whole_line: bool = False

    def repeats(self, other: "Quote") -> bool:
        this, that = self.reason.evidence, other.reason.evidence
        if this.name and that.name:
            shorter, longer = sorted((this.name.lower(), that.name.lower()), key=len)
            return shorter in longer or (self.line, this.path, this.line) == (other.line, that.path, that.line)
        if other.is_whole_line:
            return self.line == other.line
        return bool(this.commit) and this.commit == that.commit


def quotes(found: Candidates, row: int, kind: str) -> Iterator[Quote]:
    """The clues of a kind on the line, near it, or at the head of its definition: the rarest first, and no noise."""
    hits, line = found.hits, found.line[row]
    start, end = hits.starts[found.file[row] : found.file[row] + 2]
    near = np.arange(*np.searchsorted(hits.line, [max(line - NEAR, start), min(line + NEAR + 1, end)]))
    near = np.append(near, np.arange(*np.searchsorted(hits.line, [found.head[row], found.head[row] + 1])))
    weight = hits.strength[hits.clue[near], COLUMNS[kind]] * hits.rarity[hits.clue[near]]
    weight *= np.where(hits.line[near] == line, 3, 1)
    text, says = hits.texts[found.file[row]], KINDS[kind].says
    for hit in near[np.argsort(-weight, kind="stable")[: min(int(np.count_nonzero(weight)), _MOST_TRIED)]].tolist():
        (family, clue), number = hits.keys[hits.clue[hit]], int(hits.line[hit] - start) + 1
        if family == "update":
            commit = text.past.update_ids[int(clue)]
            cited = cited_update(commit, text.past.subjects[int(clue)])
            yield Quote(Reason(f"{says} {cited}", Evidence(kind, commit=commit)))
            continue
        is_own, spot = hits.line[hit] == line, hits.clues.origin.get((kind, clue))
        who, written = "" if is_own else f"line {number} ", text.lines.stripped[number - 1][:_LONGEST_LINE]
        if text.role == "changelog" and family != "line" and not _VERSION.search(_text(written)):
            continue  # it tells of the past
        origin, theirs = _origin(found, spot, kind, family, clue) if spot else (None, b"")
        where = f" ({spot.path}{f':{origin}' if origin else ''})" if spot else ""
        evidence = Evidence(kind, None, spot.path, origin) if spot else Evidence(kind, None, text.path, number)
        if family == "line":
            yield Quote(Reason(f"{who}is {says}{where}", evidence), number, is_whole_line=True)
        elif (name := _quoted(kind, clue, written, theirs, spot)) and _is_worth_citing(
            kind, name, clue, written, theirs, is_own=is_own, lines=round(float(hits.rarity[hits.clue[hit]]) ** -2)
        ):
            sentence = f"{who}has `{name}`, {_likeness(kind, name, clue, theirs) or says}{where}"
            yield Quote(Reason(sentence, Evidence(kind, name, evidence.path, evidence.line)), number)


def _origin(found: Candidates, spot: Spot, kind: str, family: str, clue: bytes) -> tuple[int | None, bytes]:
    """The number, if it is known, and the text of the line of the change that gave a clue."""
    first = None if spot.lines is None else spot.lines.start + 1
    text = found.hits.texts[found.hits.file_of[spot.path]] if spot.path in found.hits.file_of else None
    if kind in _OF_DEFINITIONS and text and first:
        heads = text.lines.outer_heads if kind == "owner" else text.lines.heads
        return first, text.lines.stripped[heads[min(first, len(heads)) - 1]][:_LONGEST_LINE]
    sides = [spot.removed, spot.added] if kind in _OF_REMOVED_LINES else [spot.added, spot.removed]
    for side in [spot.context] if kind.endswith("context") or kind in ("sibling", "neighbour") else sides:
        for at, line in enumerate(side[:_MOST_LINES]):
            if line == clue if family == "line" else _span(family, clue, line):
                is_numbered = side is not spot.context and len(side) == len(spot.lines or ())
                return first + at if first and is_numbered else first, line
    return first, b""


def _span(family: str, clue: bytes, line: bytes) -> tuple[int, int] | None:
    """Where the names stand that hold a clue."""
    if not all(part in (line.lower() if family in _OF_WORDS else line) for part in clue.split()):
        return None
    names = list(NAME.finditer(line))
    if family == "name":
        return next((name.span() for name in names if name[0] == clue), None)
    if family == "word":
        return next((name.span() for name in names if clue in words_of(name[0])), None)
    if family == "pair":
        return next(
            ((one.start(), two.end()) for one, two in pairwise(names) if [one[0], two[0]] == clue.split()), None
        )
    words = pairwise(word for word in WORD.finditer(line) if len(word[0]) > 2)
    for one, two in words:
        if phrases_of(one[0] + b" " + two[0]) == [clue]:
            around = [name for name in names if name.end() > one.start() and name.start() < two.end()]
            return around[0].start(), around[-1].end()
    return None


def _quoted(kind: str, clue: bytes, line: bytes, theirs: bytes, spot: Spot | None) -> str | None:
    """A part of a version or of a dotted name grows to the whole, if the change has that too."""
    if not (span := _span(family := KINDS[kind].family, clue, line)):
        return None
    text, (start, end) = _text(line), (len(_text(line[:at])) for at in span)
    own = text[start:end]
    if family in _OF_WORDS or (family == "name" and is_compound(own)):
        return own[:_LONGEST_QUOTE]
    runs = [run[0] for run in _RUN.finditer(text) if run.end() > start and run.start() < end]
    runs = [run for run in runs if run in _RUN.findall(_text(theirs))]
    if family == "name":
        return (runs[0] if runs else own)[:_LONGEST_QUOTE]
    if kind == "pair_gone" and spot:  # of two names in a row, the one that does not stay
        runs = [run for run in runs if not any(run in _RUN.findall(_text(new)) for new in spot.added[:_MOST_LINES])]
    return max(filter(_is_code, runs), key=len, default="")[:_LONGEST_QUOTE]


def _is_code(quote: str) -> bool:
    """Whether it is too particular to be on two lines by chance."""
    names = re.findall(r"\w+", quote)
    is_joined = len(names) > 1 and bool(_RUN.fullmatch(quote)) and not all(map(is_everyday, names))
    return is_compound(quote) or bool(_VERSION.search(quote)) or is_joined


def _is_worth_citing(
    kind: str, name: str, clue: bytes, line: bytes, theirs: bytes, *, is_own: bool, lines: int
) -> bool:
    """`is_own` says that the clue is on the place's very line, and `lines` on how many lines it is in all."""
    family, is_rare = KINDS[kind].family, lines <= _RARE
    if kind.startswith("about_") or kind == "asked":  # a description is prose, and so may be what it speaks of
        return _is_code(name) or (is_own and not all(map(is_everyday, name.split())))
    if family == "word" and name not in _RUN.findall(_text(theirs)):  # only one part of it is alike
        return is_own and is_compound(name) and not is_everyday(_text(clue))
    if kind == "owner" and not is_own:  # the head of a routine also names the types of its parameters
        return False
    if _is_code(name):
        return is_rare or not (kind.endswith("context") or kind == "called")
    is_name = all(is_telling(name, _text(one)) for one in (line, theirs) if one)
    return is_own and is_rare and is_name and (family != "phrase" or name in _text(theirs))


def _likeness(kind: str, name: str, clue: bytes, theirs: bytes) -> str | None:
    """A word or phrase of the change is found in other names too, so this says in which one the change has it."""
    if (family := KINDS[kind].family) not in _OF_WORDS or not (span := _span(family, clue, theirs)):
        return None
    if _span("name", name.encode(), theirs) or (other := _text(theirs[slice(*span)])[:_LONGEST_QUOTE]) == name:
        return KINDS["routine" if kind in _OF_DEFINITIONS else "kept"].says
    return f"like `{other}` in the change"


def _text(line: bytes) -> str:
    return line.decode(errors="replace")
