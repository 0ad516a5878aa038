"""Turns the cases of `places_corpus.py` into the line model's examples, cached on disk."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from coupdate.git import Repository
from coupdate.ranking.places.features import RankedFile, describe
from coupdate.ranking.places.half_done import Case
from coupdate.ranking.places.lines import NEAR
from coupdate.ranking.places.past import UNKNOWN
from coupdate.ranking.places.texts import MAX_BYTES, Text, Texts
from places_corpus import Stretch, stretches


@dataclass
class Example:
    """A question, and a row for each of its candidate lines."""

    task: str
    wanted: list[tuple[str, int, int]]
    given: list[str]
    ranked: list[RankedFile]
    paths: list[str]
    file: NDArray[np.intp]  # in `paths`
    line: NDArray[np.intp]  # from 1
    site: NDArray[np.intp]  # in `wanted`, or -1
    names: tuple[str, ...]
    values: NDArray[np.float16]


def examples(name: str, cache: Path) -> list[Example]:
    stored = cache / f"{name}.lines"
    if not stored.exists():
        stored.write_bytes(pickle.dumps(list(_examples(name, cache))))
    found: list[Example] = pickle.loads(stored.read_bytes())
    return found


class Commits:
    """Reads files as a commit has them, with a case's edits on top."""

    def __init__(self, repository: Repository) -> None:
        self.repository, self.texts = repository, Texts()
        self.tree: dict[str, str] = {}
        self.blobs: dict[str, bytes | None] = {}

    def move_to(self, commit: str) -> None:
        entries = (entry.split("\t", 1) for entry in self.repository.git("ls-tree", "-rz", commit).split("\0")[:-1])
        self.tree = {path: about.split()[2] for about, path in entries if about.startswith("100")}
        self.blobs = {blob: self.blobs[blob] for blob in self.tree.values() if blob in self.blobs}
        self.blobs.update(self.repository.blobs(set(self.tree.values()) - self.blobs.keys(), MAX_BYTES))

    def read(self, case: Case, stretch: Stretch, paths: list[str]) -> dict[str, Text]:
        edited = {path: (text or "").encode(errors="replace") for path, text in case.texts.items()}
        contents = ((path, edited.get(path, self.blobs.get(self.tree.get(path, "")))) for path in paths)
        texts = (self.texts.get(path, held, stretch.past, stretch.files.get(path, UNKNOWN)) for path, held in contents)
        return {text.path: text for text in texts if text}


def _examples(name: str, cache: Path) -> Iterator[Example]:
    commits, names = Commits(Repository(cache / f"{name}.git", is_bare=True)), None
    for stretch in stretches(name, cache):
        for parent, cases in stretch.changes:
            commits.move_to(parent)
            for case in cases:
                ranked = [RankedFile(*file) for file in case.files if file[0] in commits.tree]
                read = partial(commits.read, case, stretch)
                spots = [
                    (path, min(line, len(text.lines))) for path, line in case.spots for text in read([path]).values()
                ]
                if not (found := describe(case.question, spots, (), ranked, read, stretch.past)):
                    continue
                paths, line = [text.path for text in found.hits.texts], found.line - found.hits.starts[found.file] + 1
                site = np.full(len(line), -1)
                for at, (path, first, last) in enumerate(case.wanted):
                    if path in paths:
                        site[(found.file == paths.index(path)) & (line >= first - NEAR) & (line <= last + NEAR)] = at
                names = names or found.names
                rows = found.file, line, site, names, found.values.astype(np.float16)
                yield Example(case.task, case.wanted, case.question.given, ranked, paths, *rows)
