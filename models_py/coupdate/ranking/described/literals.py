"""Finds the strings in the code that a description quotes, such as an error's message with its values filled in."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from coupdate.ranking.described.clues import is_filler
from coupdate.ranking.described.matches import COLUMN, SOURCE, Matches
from coupdate.ranking.described.reading import Description

_STRING = re.compile(rb""""((?:[^"\\]|\\.)+)"|'((?:[^'\\]|\\.)+)'|`([^`]+)`""")
_PLACEHOLDER = re.compile(rb"%(?:\(\w+\))?[-+#.*\d]*l{0,2}[A-Za-z]|[$#]?\{[^{}]*\}|\$\w+|\\[nrt]")
_WORD = re.compile(rb"\w+")
_RUN = 3  # words in a row
_MOST_LINES = 150


class Literal(NamedTuple):
    strength: float  # from 0 to 1; less if other files have it too
    text: str  # the part that is quoted


def literals(description: Description, matches: Matches) -> dict[int, Literal]:
    """By line. Tests and documents only repeat a message, so they are left out."""
    said = [_WORD.findall(line.encode()) for line in (description.title, *description.prose, *description.code)]
    runs = {tuple(words[at : at + _RUN]) for words in said for at in range(len(words) - _RUN + 1)}
    pairs = matches.of_lines(matches.weight[:, COLUMN["pair"]]) * ~matches.is_prose
    pairs *= np.repeat([text.role in SOURCE for text in matches.texts], np.diff(matches.starts))
    lines = np.flatnonzero(pairs >= _RUN - 1)
    found = {}
    for line in lines[np.argsort(-pairs[lines], kind="stable")][:_MOST_LINES].tolist():
        text, number = matches.place(line)
        strings = (one[one.lastindex or 0] for one in _STRING.finditer(text.lines.stripped[number - 1][:400]))
        if best := max(filter(None, (_quoted(string, runs) for string in strings)), default=None):
            found[line] = best
    files = Counter(text for text, _ in {(one.text, matches.place(line)[0]) for line, one in found.items()})
    return {line: Literal(strength / files[text] ** 0.5, text) for line, (strength, text) in found.items()}


def _quoted(string: bytes, runs: set[tuple[bytes, ...]]) -> Literal | None:
    """A string counts if the description has most of its words, in their order."""
    found = list(_WORD.finditer(_PLACEHOLDER.sub(lambda one: b" " * len(one[0]), string)))
    words = [word[0] for word in found]
    starts = [at for at in range(len(words)) if tuple(words[at : at + _RUN]) in runs]
    held = sorted({at + step for at in starts for step in range(_RUN)})
    if string.count(b" ") < _RUN - 1 or len(held) < min(0.6 * len(words), 6):
        return None
    telling = sum(len(words[at]) > 2 and not is_filler(words[at]) for at in held)
    if not telling:
        return None
    text = string[found[held[0]].start() : found[held[-1]].end()].decode(errors="replace")
    return Literal(min((len(held) + 2 * telling) / 12, 1), text)
