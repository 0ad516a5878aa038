"""Finds the sentences that the model weighed in an issue's own text, so that the rest of it can be shown too."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from coupdate.explore.memory import Rows

_TOKEN = re.compile(r"\w+|\S")
_SEARCHED = 20_000  # characters; the model reads fewer


class Passage(NamedTuple):
    text: str
    leaning: float | None  # None between the sentences: code, traces, links, and the end of a long text


def passages(text: str, sentences: Rows) -> list[Passage]:
    """The whole `text`, in order. A sentence lacks its links and inline code, so it is matched word by word."""
    written = list(_TOKEN.finditer(text, 0, _SEARCHED))
    weighed = [(word, at) for at, row in enumerate(sentences) for word in _TOKEN.findall(row["sentence"])]
    matcher = SequenceMatcher(None, [word for word, _ in weighed], [token[0] for token in written])
    owners: dict[int, int] = {}  # the sentence of each written token that is in one
    for start, place, size in matcher.get_matching_blocks():
        owners |= {place + step: weighed[start + step][1] for step in range(size)}
    found, end = [], 0
    for owner, run in groupby(range(len(written)), owners.get):
        if owner is not None:
            places = list(run)
            start, stop = written[places[0]].start(), written[places[-1]].end()
            found += [Passage(text[end:start], None), Passage(text[start:stop], sentences[owner]["leaning"])]
            end = stop
    return [passage for passage in (*found, Passage(text[end:], None)) if passage.text]
