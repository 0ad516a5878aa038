"""Cuts a file into routines by the look of its lines. Parsing the files of one answer would take most of a second."""

import re
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from coupdate.ranking.places.lines import Lines, Positions, Shape

_LONGEST = 120  # lines; a longer stretch is cut, so that no file is one routine
# The heads that no keyword starts: a function as a value, and a method without a modifier.
_METHOD = re.compile(
    rb"(?:(?:var|let|const) )?(?:[\w$.]+\.)?[\w$]+ ?[:=] ?(?:async )?(?:function\b|\([^()]*\) =>).*"
    rb"|(?!(?:if|for|while|switch|catch|else|return|new|synchronized|try|match|select)\b)"
    rb"(?:[\w<>\[\]]+ )?\w+\([^()]*\)[^()=]*"
)
_DEFINED = re.compile(
    rb"\b(?:class|def|fn|fun|function|struct|enum|trait|interface|module|type|for|impl(?:<[^>]*>)?(?!.* for )) "
    rb"(?:self\.)?(\w+)"
    rb"|(\w+) ?[:=] ?(?:async )?(?:function\b|\()|\b(?!func\b|pub\b|function\b)(\w+)(?:<[^()]*>)? ?\("
)


@dataclass(frozen=True)
class Routines:
    """Every line belongs to one. A type's head starts one too, as do the first line and each long stretch."""

    starts: Positions
    heads: Positions  # the line that names each, or -1
    owners: Positions  # the same for the type around it
    names: list[bytes]  # empty without a head
    is_prose: NDArray[np.bool_]  # for each line: a comment, or in a docstring


_kept: WeakKeyDictionary[Lines, Routines] = WeakKeyDictionary()


def routines_of(lines: Lines) -> Routines:
    if lines not in _kept:
        _kept[lines] = _cut(lines)
    return _kept[lines]


def _cut(lines: Lines) -> Routines:
    is_prose = (lines.shapes & int(Shape.COMMENT) > 0) | _in_docstring(lines)
    is_head = lines.shapes & int(Shape.HEAD) > 0
    for line in _holding(lines, b"{\n").tolist():
        is_head[line] |= len(text := lines.stripped[line]) < 200 and bool(_METHOD.fullmatch(text))
    is_head &= ~is_prose
    every = np.arange(len(lines))
    head = np.maximum.accumulate(np.where(is_head, every, -1))
    starts = np.flatnonzero((every - np.maximum(head, 0)) % _LONGEST == 0)
    heads = head[starts]
    owners = np.maximum.accumulate(np.where(is_head & (lines.indent == 0), every, -1))[starts]
    names = [_name(lines.stripped[line]) if line >= 0 else b"" for line in heads.tolist()]
    return Routines(starts, heads, np.where(owners == heads, -1, owners), names, is_prose)


def _name(head: bytes) -> bytes:
    found = _DEFINED.search(head[:200])
    return found[found.lastindex or 0] if found else b""


def _holding(lines: Lines, text: bytes) -> Positions:
    """The line of each occurrence."""
    before = lines.content.replace(b"\r", b"").split(text)[:-1]
    ends = text.count(b"\n")
    return np.cumsum([part.count(b"\n") + ends for part in before], dtype=np.intp) - ends


def _in_docstring(lines: Lines) -> NDArray[np.bool_]:
    quotes = np.bincount(_holding(lines, b'"""'), minlength=len(lines))
    inside: NDArray[np.bool_] = (np.cumsum(quotes) % 2 > 0) | (quotes > 0)
    return inside
