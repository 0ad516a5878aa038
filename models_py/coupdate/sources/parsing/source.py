"""Reads the text of a source file into its symbols, calls, comments, packages and includes."""

import re
from bisect import bisect_right
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterator
from importlib import import_module
from threading import Lock
from typing import NamedTuple

from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.includes import MAX_SEGMENTS, Anchor, Place, places
from coupdate.sources.parsing.languages import Language, dialect_of
from coupdate.sources.parsing.symbols import Calls, Symbols, read_symbols, spans

KEPT_BYTES = 2_000_000
PASSING: tuple[Anchor, ...] = ("takes", "offers")


class Findings(NamedTuple):
    symbols: Symbols
    calls: Calls
    comments: list[str]
    packages: set[str]
    includes: dict[str, list[Place]]


class Prepared(NamedTuple):
    """The source as the grammar needs it, and the dialect that it is in."""

    source: bytes
    language: Language
    numbers: list[int] | None  # for each line, that of the file; None where each line keeps its number


class SourceReader:
    """Versions of a file share most of their routines, so the pieces that were read last are kept."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, bytes], Findings] = OrderedDict()
        self._kept_bytes = 0
        self._lock = Lock()

    def read(self, text: str, language: Language) -> Findings | None:
        """None if it takes too long."""
        source, language, _ = prepared(text, language)
        deadline = syntax.deadline_for(source)
        if not language.piece_end:
            return _read_piece(source, language, deadline)
        whole = Findings({}, {}, [], set(), {})
        for piece in pieces(source, language):
            found = self._recall(piece, language, deadline)
            if found is None:
                return None
            _add(whole, found)
        return whole

    def _recall(self, piece: bytes, language: Language, deadline: float) -> Findings | None:
        key = language.name, piece
        with self._lock:
            found = self._kept.get(key)
            if found:
                self._kept.move_to_end(key)
            elif found := _read_piece(piece, language, deadline):
                self._kept[key] = found
                self._kept_bytes += len(piece)
                while self._kept_bytes > KEPT_BYTES:
                    self._kept_bytes -= len(self._kept.popitem(last=False)[0][1])
        return found


def prepared(text: str, language: Language) -> Prepared:
    language, numbers = dialect_of(language, text), None
    text = text.replace("\r\n", "\n")
    if language.embedded:
        code = list(import_module(f"{__package__}.embedded.{language.embedded}").code_in(text))
        numbers, text = [number for number, _ in code], "".join(f"{line}\n" for _, line in code)
    source = (text.lower() if language.ignores_case else text).encode(errors="replace")
    return Prepared(re.sub(*language.rewrite, source) if language.rewrite else source, language, numbers)


def edited_symbols(symbols: Symbols, old_text: str, new_text: str, language: Language) -> Symbols | None:
    """A file's symbols after an edit, from those before it, parsing only the pieces that differ.

    None if all of it must be read: the language has no pieces, or the edit may change what the file includes.
    """
    (old, old_language, _), (new, language, _) = prepared(old_text, language), prepared(new_text, language)
    if not language.piece_end or language != old_language:
        return None
    differing = Counter(pieces(new, language))
    differing.subtract(pieces(old, language))
    counts, deadline = Counter(symbols), syntax.deadline_for(old + new)
    for piece, times in differing.items():
        if times:
            found = _read_piece(piece, language, deadline)
            if found is None or found.includes or found.packages:
                return None
            counts.update({symbol: n * times for symbol, n in found.symbols.items()})
    return dict(+counts)


def pieces(source: bytes, language: Language) -> Iterator[bytes]:
    start = 0
    for match in re.finditer(language.piece_end, source):
        if match.lastindex:
            yield source[start : match.end()]
            start = match.end()
    yield source[start:]


def _add(whole: Findings, part: Findings) -> None:
    for symbol, n in part.symbols.items():
        whole.symbols[symbol] = whole.symbols.get(symbol, 0) + n
    for call, n in part.calls.items():
        whole.calls[call] = whole.calls.get(call, 0) + n
    whole.comments.extend(part.comments)
    whole.packages.update(part.packages)
    whole.includes.update(part.includes)


def _read_piece(source: bytes, language: Language, deadline: float) -> Findings | None:
    captures = syntax.capture(source, language, deadline)
    if captures is None:
        return None
    nests = _Nests(source, captures)
    packages = {nests.at(start, name) for start, name in _texts(source, captures, "package")}
    includes = includes_in(source, captures, language)
    if parts := [part for _, part in _texts(source, captures, "package.part")]:
        packages.add(nests.at(0, *parts))
    if implied := language.implied_package:
        packages.add(implied)
        includes[implied] = [Place("members", 0, implied, False)]
    return Findings(
        *read_symbols(source, captures, language),
        comments=[comment for _, comment in _texts(source, captures, "comment")],
        packages=packages,
        includes=includes,
    )


def includes_in(source: bytes, captures: syntax.Captures, language: Language) -> dict[str, list[Place]]:
    """Each path that the captured imports name, with the places where it may be."""
    nests = _Nests(source, captures)
    names = _names_passed(source, captures)
    includes: dict[str, list[Place]] = {}
    for start, written in _imports(source, captures):
        nest = nests.at(start)
        for path, found in places(written, language.imports, nest):
            key = f"{path} in {nest}" if nest else path
            includes[key] = list(dict.fromkeys([*includes.get(key, ()), *found, *names[start]]))
    return includes


def _names_passed(source: bytes, captures: syntax.Captures) -> dict[int, list[Place]]:
    """For the start of each import, the names before it that it takes or offers."""
    starts = sorted(start for start, _ in spans(captures, "include"))
    names = defaultdict(list)
    for anchor in PASSING:
        for start, name in _texts(source, captures, f"include.{anchor}"):
            if (at := bisect_right(starts, start)) < len(starts):
                names[starts[at]].append(Place(anchor, 0, name, False))
    return names


def _texts(source: bytes, captures: syntax.Captures, name: str) -> list[tuple[int, str]]:
    found = sorted(set(spans(captures, name)))
    return [(start, source[start:end].decode(errors="replace")) for start, end in found]


def _imports(source: bytes, captures: syntax.Captures) -> Iterator[tuple[int, str]]:
    """Each import; `from a import b, c` counts as `a/b` and `a/c`, either of which may be a file."""
    imports = _texts(source, captures, "include")
    members = defaultdict(list)
    for start, member in _texts(source, captures, "include.member"):
        members[bisect_right(imports, (start, "")) - 1].append(member)
    for at, (start, written) in enumerate(imports):
        for path in [f"{written}/{member}" for member in members[at]] or [written]:
            yield start, path


class _Nests:
    """The modules or namespaces written inside a file, as paths."""

    def __init__(self, source: bytes, captures: syntax.Captures) -> None:
        self.bounds: list[int] = []
        self.paths: list[tuple[str, ...]] = [()]
        marks = []
        for node in captures.get("nest", ()):
            name = source[node.start_byte : node.end_byte].decode(errors="replace")
            marks += [(node.end_byte, name), ((node.parent or node).end_byte, "")]
        names: list[str] = []
        for byte, name in sorted(marks):
            if name:
                names.append(name)
            elif names:
                names.pop()
            self.bounds.append(byte)
            self.paths.append(tuple(names[:MAX_SEGMENTS]))

    def at(self, byte: int, *more: str) -> str:
        return "/".join((*self.paths[bisect_right(self.bounds, byte)], *more)).replace(".", "/").replace("\\", "/")
