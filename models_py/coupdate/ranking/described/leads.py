"""The files that a description leads to by itself: those that it cites, and those that define its names."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from coupdate.ranking.described.clues import NAME_KINDS, Clues, loose, loose_names
from coupdate.ranking.described.frames import Frame
from coupdate.ranking.described.reading import Description
from coupdate.sources.terms import identifiers
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_SURE = 0.5
_LAYOUT = ("src", "lib", "dist", "build")  # folders that differ between a repository and what it installs
_MOST_CITED = 400
_MOST_MESSAGES, _FILES_PER_MESSAGE = 12, 8
_MOST_NAMESAKES = 4  # a name that fits more files leads nowhere
_INSTALLED = re.compile(r"/(?:site-packages|dist-packages|node_modules|lib/python[\d.]*|gems|vendor|registry/src)/")
_NAMES = """
with wanted as (select unnest(from_json($names, '["varchar"]')) as key),
names as (
    select *, lower(replace(term, '_', '')) as key from py_names
    where as_of = $as_of and key in (select key from wanted union all select key || 's' from wanted)
)
select term, path, defines, files, definers
from names join py_name_files using (name_id) join (from py_indexed_files where as_of = $as_of) using (file_id)
order by term, path
"""
# For each message, the source files with most of its words. A small file is less likely to have them by chance.
_MESSAGES = """
with wanted as (
    select unnest(from_json($terms, '[{"message": "varchar", "term": "varchar"}]'), recursive := true)
),
found as (
    select *, count(*) over (partition by term) as files from py_source_terms
    where as_of = $as_of and term in (select term from wanted)
)
select message, path from wanted join found using (term)
group by message, path having count(*) > 2
qualify row_number() over (
    partition by message order by count(*) desc, round(sum(1 / files), 6) desc, min(terms), path
) <= $most
order by count(*) desc, round(sum(1 / files), 6) desc, min(terms), path
"""


class Stop(NamedTuple):
    """A frame in one of the repository's files."""

    frame: Frame
    depth: int  # how many such frames of its traceback lie further in
    fit: float  # from 0 to 1, how sure it is that the frame means this file

    @property
    def is_sure(self) -> bool:
        return self.fit >= _SURE

    @property
    def strength(self) -> float:
        return self.fit / (1 + self.depth / 3)


class Citation(NamedTuple):
    fit: float
    written: str

    @property
    def is_sure(self) -> bool:
        return self.fit > _SURE


class Use(NamedTuple):
    name: str
    path: str
    defines: bool
    files: int  # that have the name
    definers: int

    @property
    def strength(self) -> float:
        """Of a definition: 1 if no other file has the name."""
        return float(self.defines / (max(self.definers, 1) * self.files) ** 0.5)


@dataclass(frozen=True)
class Leads:
    """Each dictionary is by path."""

    stops: dict[str, list[Stop]]
    cited: dict[str, Citation]
    uses: dict[str, list[tuple[Use, dict[str, float]]]]  # with the name's weight in each kind, and in `loose`
    worded: list[str]  # the files that have the words of a message, the likeliest first


class Index:
    """What the warehouse knows of the present tree, as far as some descriptions need it."""

    def __init__(self, con: Connection, as_of: int, asked: Sequence[tuple[Description, Clues]]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in database.column(con, "select path from py_indexed_files where as_of = ? order by path", [as_of]):
            self._by_name[_own_parts(path)[-1]].append(path)
        keys = {key for description, clues in asked for key in _keys(description, clues)}
        self._uses: dict[str, list[Use]] = defaultdict(list)
        for row in con.execute(_NAMES, {"names": database.as_json(sorted(keys)), "as_of": as_of}).fetchall():
            self._uses[loose(row[0])].append(Use(*row))
        messages = {message for description, _ in asked for message in description.messages[:_MOST_MESSAGES]}
        terms = [{"message": message, "term": term} for message in messages for term in identifiers(message)]
        self._worded: dict[str, list[str]] = defaultdict(list)
        given = {"terms": database.as_json(terms), "as_of": as_of, "most": _FILES_PER_MESSAGE}
        for message, path in con.execute(_MESSAGES, given).fetchall() if terms else ():
            self._worded[message].append(path)

    def leads(self, description: Description, clues: Clues) -> Leads:
        stops, depths = defaultdict(list), Counter[int]()
        for frame in description.frames[:_MOST_CITED]:
            fits = self._fits(frame.path)
            for path, fit in fits.items():
                stops[path].append(Stop(frame, depths[frame.trace], fit))
            depths[frame.trace] += max(fits.values(), default=0) >= _SURE
        uses, in_title = defaultdict(list), loose_names(description.title)
        for key in sorted(_keys(description, clues)):
            for use in self._uses.get(key, ()):
                weights = clues.get(("name", use.name.encode()), {}) | ({"loose": 1} if key in in_title else {})
                if weights:
                    uses[use.path].append((use, weights))
        in_turn = zip_longest(*(self._worded[message] for message in description.messages[:_MOST_MESSAGES]))
        worded = [*dict.fromkeys(path for paths in in_turn for path in paths if path)]
        return Leads(dict(stops), self._cited(description.paths), dict(uses), worded)

    def _cited(self, written: Sequence[str]) -> dict[str, Citation]:
        fits = ((fit, path, one) for one in written[:_MOST_CITED] for path, fit in self._fits(one).items())
        return {path: Citation(fit, one) for fit, path, one in sorted(fits)}

    def _fits(self, written: str) -> dict[str, float]:
        """The files that a path or a qualified name can mean. It may come from another machine, or from a build."""
        found = dict(sorted(self._matches(written), key=lambda match: match[1]))
        most = max(found.values(), default=None)
        best = [path for path, rank in found.items() if rank == most]
        if not 0 < len(best) <= _MOST_NAMESAKES:
            return {}
        shared, is_same_file, has_other_folder = found[best[0]]
        # A frame of an installed library often has a namesake here, but not in a folder of the same name.
        alone = 0.1 if has_other_folder and _INSTALLED.search(written) else 0.7 if is_same_file else 0.3
        return dict.fromkeys(best, (1 if shared > 1 else alone) / len(best))

    def _matches(self, written: str) -> Iterator[tuple[str, tuple[int, bool, bool]]]:
        """Each file with how many parts it shares, whether it has the very name, and whether other folders precede."""
        is_path = "/" in written
        parts = _own_parts(written) if is_path else _parts(written)
        # An extension may follow a file's name, and a class and its member a module's.
        for end in range(len(parts) if is_path else max(len(parts) - 2, 1), len(parts) + 1):
            for path in self._by_name.get(parts[end - 1], ()):
                pairs = list(zip(reversed(_own_parts(path)), reversed(parts[:end]), strict=False))
                shared = next((at for at, (one, other) in enumerate(pairs) if one != other), len(pairs))
                is_same_file = path.rpartition("/")[2] == written.rpartition("/")[2]
                yield path, (shared + (is_same_file and _is_folder_file(path)), is_same_file, end > shared)


def _keys(description: Description, clues: Clues) -> set[str]:
    named = (text.decode() for (_, text), kinds in clues.items() if kinds.keys() & NAME_KINDS)
    return loose_names(description.title) | set(map(loose, named))


def _parts(written: str) -> tuple[str, ...]:
    """So that `Shop::GiftCard` meets shop/gift_card.rb, and `shop.cards` meets src/shop/cards/__init__.py."""
    *folders, name = re.findall(r"[^./:#\\]+", re.sub(r"[_-]", "", written.lower())) or [""]
    return *(folder for folder in folders if folder not in _LAYOUT), name


@lru_cache(1 << 16)
def _own_parts(path: str) -> tuple[str, ...]:
    parts = _parts(posixpath.splitext(path)[0])
    return parts[:-1] if len(parts) > 1 and _is_folder_file(path) else parts


def module_of(path: str) -> str:
    return posixpath.dirname(path) if "/" in path and _is_folder_file(path) else path


def _is_folder_file(path: str) -> bool:
    """Such a file goes by its folder's name."""
    return posixpath.splitext(posixpath.basename(path))[0] in ("__init__", "mod", "index", "lib")
