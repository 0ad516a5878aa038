"""Finds a description's clues in the lines of some files, and scores each routine by those that it holds."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.ranking.described.clues import KINDS, Clues, roots_of, spellings
from coupdate.ranking.described.routines import routines_of
from coupdate.ranking.places.lines import Positions, keys_of, ranges
from coupdate.ranking.places.texts import Text

Doubles = NDArray[np.float64]

SOURCE = ("source", "header")  # roles
PULLS = np.array([kind.pull for kind in KINDS.values()])
COLUMN = {kind: at for at, kind in enumerate(KINDS)}
_MOST_HITS = 120_000  # the most common clues are left out beyond so many
_LOW_BITS = np.uint64(0xFFFFFFFF)


class Matches:
    """The files' lines are numbered end to end, and so are their routines."""

    def __init__(self, texts: Sequence[Text], clues: Clues) -> None:
        self.texts, self.keys = texts, sorted(clues)
        self.starts = np.cumsum([0, *(len(text.lines) for text in texts)])
        cuts = [routines_of(text.lines) for text in texts]
        self.file = _joined(np.full(len(cut.starts), at) for at, cut in enumerate(cuts))  # of each routine
        self.first_routines = np.searchsorted(self.file, np.arange(len(texts)))
        offsets = self.starts[self.file]
        self.first = _joined(cut.starts for cut in cuts) + offsets
        self.sizes = np.diff(self.first, append=self.starts[-1])
        heads, owners = _joined(cut.heads for cut in cuts), _joined(cut.owners for cut in cuts)
        self.head, self.owner = (np.where(lines < 0, -1, lines + offsets) for lines in (heads, owners))
        self.names = [name for cut in cuts for name in cut.names]
        self.is_prose = _joined(cut.is_prose for cut in cuts) > 0
        self.routine_of = np.repeat(np.arange(len(self.first)), self.sizes)  # each line

        self.clue, self.line = self._search()
        self.weight = np.array([[clues[key].get(kind, 0) for kind in KINDS] for key in self.keys]).reshape(
            -1, len(KINDS)
        )
        self._in_routines = self._counted(self.routine_of[self.line], self.clue)
        many = len(self.first) + 200  # so that a clue is rare in a small project too
        self.rarity = np.log(many / (np.bincount(self._in_routines[1], minlength=len(self.keys)) + 1)) / np.log(many)
        self.worth = self.weight * self.rarity[:, None] ** 2  # clue by kind

    def _search(self) -> tuple[Positions, Positions]:
        """The clue and the line of each hit, in the order of the lines."""
        searches, totals = [], np.zeros(len(self.keys), np.intp)
        for family, group in groupby(range(len(self.keys)), lambda at: self.keys[at][0]):
            texts = ((at, self.keys[at][1]) for at in group)
            spelled = [(at, one) for at, text in texts for one in (spellings(text) if family == "word" else [text])]
            numbers = np.array([at for at, _ in spelled])
            low = keys_of(family, [text for _, text in spelled]) << np.uint64(32)
            for start, text in zip(self.starts, self.texts, strict=False):
                index = text.index(family)
                first = index.searchsorted(low)
                sizes = index.searchsorted(low | _LOW_BITS) - first
                np.add.at(totals, numbers, sizes)
                searches.append((start, index, numbers, first, sizes))
        rarest, wanted = np.argsort(totals, kind="stable"), np.zeros(len(totals), bool)
        wanted[rarest[np.cumsum(totals[rarest]) <= _MOST_HITS]] = True
        clues, lines = [], []
        for start, index, numbers, first, sizes in searches:
            sizes = sizes * wanted[numbers]
            clues.append(np.repeat(numbers, sizes))
            lines.append(start + (index[ranges(first, sizes)] & _LOW_BITS).astype(np.intp))
        order = np.argsort(line := _joined(lines), kind="stable")
        return _joined(clues)[order], line[order]

    def _counted(self, part: Positions, clue: Positions) -> tuple[Positions, Positions, Positions]:
        """Each part and clue that go together, and how often."""
        cells, counts = np.unique(part * len(self.keys) + clue, return_counts=True)
        return *np.divmod(cells, max(len(self.keys), 1)), counts

    def _summed(self, part: Positions, clue: Positions, strength: Doubles | float, parts: int) -> Doubles:
        return np.column_stack([np.bincount(part, worth[clue] * strength, parts) for worth in self.worth.T])

    def _bm25(self, counted: tuple[Positions, Positions, Positions], sizes: Positions, usual: int) -> Doubles:
        part, clue, counts = counted
        return self._summed(part, clue, counts / (counts + 0.6 + 0.6 * sizes[part] / usual), len(sizes))

    @cached_property
    def of_routines(self) -> Doubles:
        """Routine by kind."""
        return self._bm25(self._in_routines, self.sizes, 40)

    @cached_property
    def of_files(self) -> Doubles:
        return self._bm25(self._counted(self.file[self.routine_of[self.line]], self.clue), np.diff(self.starts), 250)

    def of_stretches(self, first: Positions, end: Positions) -> Doubles:
        """The worth of the clues from each `first` line up to its `end`, by kind. Each clue counts once."""
        starts = np.searchsorted(self.line, first)
        sizes = np.searchsorted(self.line, end) - starts
        part, clue, _ = self._counted(np.repeat(np.arange(len(first)), sizes), self.clue[ranges(starts, sizes)])
        return self._summed(part, clue, 1, len(first))

    def of_lines(self, worth: Doubles) -> Doubles:
        """The same for every line, given each clue's worth."""
        return np.bincount(self.line, worth[self.clue], self.starts[-1]).astype(np.float64)

    @cached_property
    def of_heads(self) -> Doubles:
        return self.of_stretches(self.head, self.head + 1)

    @cached_property
    def of_owners(self) -> Doubles:
        return self.of_stretches(self.owner, self.owner + 1)

    @cached_property
    def named(self) -> Doubles:
        """Routine by kind: the weight of its name, shared among the routines that have it."""
        rows = {text: at for at, (family, text) in enumerate(self.keys) if family == "name"}
        clue = np.array([rows.get(name, -1) for name in self.names])
        shared = np.bincount(clue + 1)[clue + 1, None] ** 0.5
        named: Doubles = np.vstack([self.weight, np.zeros(len(KINDS))])[clue] / shared
        return named

    @cached_property
    def title_shares(self) -> dict[str, Doubles]:
        """For each routine, how much of the title is in its path and heads, and in those or its body."""
        words = np.flatnonzero(self.weight[:, COLUMN["title_word"]])[:40]
        column = np.full(len(self.keys), -1)
        column[words] = np.arange(len(words))
        hits = np.flatnonzero(column[self.clue] >= 0)
        on_line = np.zeros((self.starts[-1] + 1, len(words)), bool)  # the last row stands for no head
        on_line[self.line[hits], column[self.clue[hits]]] = True
        paths = (set(roots_of(text.path.encode())) for text in self.texts)
        in_path = np.array([[self.keys[at][1] in own for at in words.tolist()] for own in paths], bool)[self.file]
        in_heads = in_path | on_line[self.head] | on_line[self.owner]
        in_body = np.logical_or.reduceat(on_line[:-1], self.first)
        worth = self.rarity[words] * (in_heads | in_body).any(axis=0)
        worth /= worth.sum() + 0.3
        return {"path": in_path @ worth, "heads": in_heads @ worth, "body": (in_heads | in_body) @ worth}

    @cached_property
    def plain(self) -> Doubles:
        """Each routine's score without a model."""
        plain: Doubles = (self.of_routines + self.of_heads / 2 + self.of_owners / 4 + self.named / 2) @ PULLS
        return plain

    def place(self, line: int) -> tuple[Text, int]:
        """The file, and the line in it from 1."""
        file = self.file[self.routine_of[line]]
        return self.texts[file], int(line - self.starts[file]) + 1

    def lines_of(self, routine: int) -> range:
        return range(self.first[routine], self.first[routine] + self.sizes[routine])

    def lines_of_file(self, file: int) -> range:
        return range(self.starts[file], self.starts[file + 1])

    def name_of(self, routine: int) -> str:
        return self.names[routine].decode(errors="replace")

    def owner_name(self, routine: int) -> str:
        return self.name_of(self.routine_of[self.owner[routine]]) if self.owner[routine] >= 0 else ""


def _joined(parts: Iterable[NDArray[Any]]) -> Positions:
    return np.concatenate([np.zeros(0, np.intp), *parts])
