"""Names that a change leaves hanging: it uses them and nothing defines them, or it defines them and nothing uses them.

These are guesses from patterns and from the files at hand, and only the model knows how far to trust them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from coupdate.ranking.places.clues import IMPORT, PROSE, Clues, is_compound
from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.lines import NAME, Shape, keys_of, phrases_of, words_of
from coupdate.ranking.places.texts import Text
from coupdate.sources.parsing.languages import is_package_file
from coupdate.sources.roles import shipped_roles

# Of one file's edits. `outside` is a name that other files have, and `nowhere` one that none has.
GAPS = (
    *(
        f"{use}_{where}"
        for use in ("call", "member", "own", "constant", "type", "plain")
        for where in ("outside", "nowhere")
    ),
    *(
        "unimported",
        "new_unimported",
        "unused_import",
        "unused_public",
        "unused_private",
        "unused_value",
        "only_tested",
    ),
)
_MOST_LINES = 400  # that one file adds
_MOST_NAMES = 600
_NOT_CODE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|`[^`\n]*`|\'[^\'\n<>&]*\'|/\*.*|//.*| # .*')
_USE = re.compile(rb"(self\.|this\.|Self::|\.|->|::)?\b([A-Za-z_]\w\w+)(!?\()?")
_DEFINITION = re.compile(rb"\b(?:def|fn|func|function|class|struct|enum|trait|interface|type|proc)\b|\(.*[{;)]$")
_PUBLIC = re.compile(rb"pub |public |export |(?:def|class) [^_]|func (?:\(.*?\) )?[A-Z]|type [A-Z]")
_CODE_ROLES = ("source", "header", "test")


class Gaps:
    def __init__(self, clues: Clues, texts: Mapping[str, Text]) -> None:
        self.clues, self.texts = clues, texts
        self.found: dict[str, Counter[str]] = defaultdict(Counter)  # by path, how many of each gap
        self.roles = {
            spot.path: texts[spot.path].role if spot.path in texts else shipped_roles().of(spot.path)
            for spot in clues.spots
        }
        by_path = defaultdict(list)
        for spot in clues.spots:
            if self.roles[spot.path] in _CODE_ROLES:
                by_path[spot.path].append(spot)
        self._code = {path: _code(spots) for path, spots in by_path.items()}
        self._uses = {
            path: Counter(NAME.findall(b"\n".join(line for line, _ in code))) for path, code in self._code.items()
        }
        new = [name for name in dict.fromkeys(chain(*self._uses.values())) if len(name) > 2 and not clues.erased[name]]
        self._number = {name: at for at, name in enumerate(new[:_MOST_NAMES])}
        self._file_of = {path: at for at, path in enumerate(texts)}
        self._look_up()
        for path in self._code:
            self._read(path)

    def _look_up(self) -> None:
        """Where each name is in each file's index, and on how many lines that the change has not written."""
        low = keys_of("name", [*self._number]) << np.uint64(32)
        bounds = np.column_stack([low, low | np.uint64(0xFFFFFFFF)])
        self._spans = np.array([text.index("name").searchsorted(bounds) for text in self.texts.values()])
        self._counts = self._spans[..., 1] - self._spans[..., 0]
        for spot in self.clues.spots:
            if spot.lines:
                lines = self.texts[spot.path].lines.stripped[spot.lines.start : spot.lines.stop][:_MOST_LINES]
                own = [self._number[name] for line in lines for name in self._number.keys() & NAME.findall(line[:400])]
                np.subtract.at(self._counts[self._file_of[spot.path]], own, 1)
        self._anywhere = (self._counts > 0).any(axis=0).tolist()

    def _read(self, path: str) -> None:
        file, uses, seen = self._file_of.get(path), self._uses[path], set()
        is_here = (self._counts[file] > 0).tolist() if file is not None else [False] * len(self._number)
        lacked = {name for name in uses if (at := self._number.get(name)) is not None and not is_here[at]}
        imported = {name for line, _ in self._code[path] if IMPORT.match(line) for name in NAME.findall(line)}
        for line, spot in self._code[path]:
            if lacked.isdisjoint(names := NAME.findall(line)):
                continue
            if IMPORT.match(line):
                is_passed_on = line.startswith((b"pub", b"#")) or is_package_file(path)
                if not is_passed_on and names[-1] in lacked and uses[names[-1]] == 1:
                    self.found[path]["unused_import"] += 1
                continue
            for before, name, call in _USE.findall(line):
                if name in lacked and name not in seen:
                    seen.add(name)
                    if path in (defining := self.clues.declared.get(name, ())):
                        self._defined(spot, name, line)
                    elif name not in imported and not defining:
                        self._used(spot, name, _use(before, name, call))
                    elif name not in imported and not before and is_compound(name):
                        self.found[path]["new_unimported"] += 1

    def _defined(self, spot: Spot, name: bytes, line: bytes) -> None:
        if self.roles[spot.path] == "test" or self._anywhere[self._number[name]]:
            return
        uses = Counter[bool]()
        for path, names in self._uses.items():
            uses[self.roles[path] == "test"] += names[name] - (path in self.clues.declared[name])
        if uses[False] > 0:
            return
        gap = "public" if _PUBLIC.match(line) else "private"
        self.found[spot.path][
            "only_tested" if uses[True] > 0 else f"unused_{gap if _DEFINITION.search(line) else 'value'}"
        ] += 1
        self.clues.add("unused_word", words_of(name), 1, spot)
        self.clues.add("hanging_phrase", phrases_of(name), 1, spot)

    def _used(self, spot: Spot, name: bytes, use: str) -> None:
        is_known = self._anywhere[self._number[name]]
        if is_known and use not in ("member", "own") and self._is_imported_elsewhere(spot, name):
            self.found[spot.path]["unimported"] += 1
        if use in ("own", "type", "constant") or is_compound(name):
            self.found[spot.path][f"{use}_{'outside' if is_known else 'nowhere'}"] += 1
            if not is_known:
                self.clues.add("undefined_word", words_of(name), 1, spot)
                self.clues.add("hanging_phrase", phrases_of(name), 1, spot)

    def _is_imported_elsewhere(self, spot: Spot, name: bytes) -> bool:
        """The imports beside that one also tell where it would go."""
        at, texts = self._number[name], list(self.texts.values())
        for file in np.flatnonzero(self._counts[:, at] > 0)[:4].tolist():
            lines = texts[file].lines
            first = int(texts[file].index("name")[self._spans[file, at, 0]]) & 0xFFFFFFFF
            if lines.shapes[first] & int(Shape.IMPORT):
                self.clues.add("import_beside", lines.stripped[max(first - 2, 0) : first + 3], 1, spot)
                return True
        return False


def _code(spots: Sequence[Spot]) -> list[tuple[bytes, Spot]]:
    """The added lines, without comments and strings. In Go an import is a string."""
    lines = [(line, spot) for spot in spots for line in spot.added if line and not PROSE.match(line)][:_MOST_LINES]
    return [(line if IMPORT.match(line) else _NOT_CODE.sub(b"", line).rstrip(), spot) for line, spot in lines]


def _use(before: bytes, name: bytes, call: bytes) -> str:
    if before:
        return "member" if len(before) <= 2 else "own"
    return "constant" if name.isupper() else "call" if call else "type" if name[:1].isupper() else "plain"
