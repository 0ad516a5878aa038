"""Finds a question's clues in the lines of its files."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.ranking.places.clues import COLUMNS, KINDS, Clues
from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.lines import Family, Positions, keys_of, ranges
from coupdate.ranking.places.texts import Text

Columns = dict[str, NDArray[Any]]  # by feature, a value for each candidate

_MOST_LINES = {"word": 1200}  # a clue on more lines than these, or else than 400, points nowhere
_MOST_HITS = 30_000


class Hits:
    """The files' lines are numbered end to end. An edited line holds no hit."""

    def __init__(self, texts: Sequence[Text], clues: Clues, spots: Sequence[Spot]) -> None:
        self.texts, self.clues, self.spots = texts, clues, spots
        self.starts = np.cumsum([0, *(len(text.lines) for text in texts)])
        self.file_of = {text.path: at for at, text in enumerate(texts)}
        self.is_edited = np.zeros(self.starts[-1] + 1, bool)
        for spot in spots:
            if spot.lines is not None:
                start = self.starts[self.file_of[spot.path]]
                self.is_edited[start + spot.lines.start : start + spot.lines.stop] = True

        keys = sorted(clues.found)
        clue, line, self.common = self._search(keys)
        kept = np.flatnonzero(~self.is_edited[line])
        kept = kept[np.argsort(line[kept], kind="stable")]
        used, self.clue = np.unique(clue[kept], return_inverse=True)
        self.line = line[kept]
        self.keys = [keys[at] for at in used.tolist()]
        self.number = {key: at for at, key in enumerate(self.keys)}
        self.strength = np.zeros((len(self.keys), len(KINDS)), np.float32)  # clue by kind
        kinds = [clues.found[key] for key in self.keys]
        filled = [row * len(KINDS) + COLUMNS[kind] for row, own in enumerate(kinds) for kind in own]
        self.strength.put(filled, [strength for own in kinds for strength in own.values()])
        cells = self.files(self.line) * len(self.keys) + self.clue
        counts = np.bincount(cells, minlength=len(texts) * len(self.keys))
        self.counts = counts.reshape(len(texts), len(self.keys)).astype(np.float32)  # of lines, file by clue
        self.rarity = self.counts.sum(axis=0) ** np.float32(-0.5)

    def files(self, lines: Positions) -> Positions:
        return np.searchsorted(self.starts, lines, "right") - 1

    def within(self, first: Positions, last: Positions) -> NDArray[np.float32]:
        """For each stretch of lines, 1 for each clue that it holds."""
        starts = np.searchsorted(self.line, first)
        sizes = np.maximum(np.searchsorted(self.line, last, "right") - starts, 0)
        held = np.zeros((len(first), len(self.keys)), np.float32)
        held[np.repeat(np.arange(len(first)), sizes), self.clue[ranges(starts, sizes)]] = 1
        return held

    def lacks(self, name: bytes, file: int | None = None) -> bool:
        """Whether no unedited line has this name, in one file or in any."""
        at = self.number.get(("name", name))
        return name not in self.common and (at is None or (file is not None and not self.counts[file, at]))

    def _search(self, keys: list[tuple[Family, bytes]]) -> tuple[Positions, Positions, set[bytes]]:
        """The clue and the line of each hit, and the names that were too common to list."""
        searches, totals, most = [], np.zeros(len(keys), np.intp), np.zeros(len(keys), np.intp)
        for family, group in groupby(range(len(keys)), lambda at: keys[at][0]):
            numbers = np.array(list(group))
            low = keys_of(family, [keys[at][1] for at in numbers.tolist()]) << np.uint64(32)
            order = np.argsort(low)
            numbers, bounds = numbers[order], np.column_stack([low, low | np.uint64(0xFFFFFFFF)])[order]
            most[numbers] = _MOST_LINES.get(family, 400)
            indexes = [text.index(family) for text in self.texts]
            first, end = np.moveaxis(np.array([index.searchsorted(bounds) for index in indexes]), 2, 0)
            totals[numbers] = (end - first).sum(axis=0)
            searches.append((numbers, indexes, first, end - first))
        wanted = totals <= most
        rarest = np.argsort(np.where(wanted, totals, 0), kind="stable")
        wanted[rarest[np.cumsum((totals * wanted)[rarest]) > _MOST_HITS]] = False
        clues, lines = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)]
        for numbers, indexes, first, sizes in searches:
            sizes = sizes * wanted[numbers]
            of_file = sizes.sum(axis=1)
            rows = np.split(ranges(first.ravel(), sizes.ravel()), np.cumsum(of_file)[:-1])
            found = np.concatenate([index[own] for index, own in zip(indexes, rows, strict=True)])
            clues.append(np.repeat(np.tile(numbers, len(indexes)), sizes.ravel()))
            lines.append(np.repeat(self.starts[:-1], of_file) + (found.astype(np.intp) & 0xFFFFFFFF))
        common = {keys[at][1] for at in np.flatnonzero(~wanted).tolist() if keys[at][0] == "name"}
        return np.concatenate(clues), np.concatenate(lines), common
