"""A file's lines, indexed by what they hold. A large file has to be read within a question, so NumPy cuts it up."""

import re
from collections.abc import Sequence
from enum import IntEnum, IntFlag
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from coupdate.sources.terms import keys_of_lines

# A word is the start of one part of a name, in lower case. A pair is two names in a row, and a phrase two words.
Family = Literal["name", "pair", "word", "phrase", "line", "update"]
Keys = NDArray[np.uint64]  # of 32 bits each
Positions = NDArray[np.intp]

# These two cut a short text in the same way as `_names` and `_words` cut a long one.
NAME = re.compile(rb"[\w\x80-\xff]+")
WORD = re.compile(rb"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
WORD_LETTERS = 5  # so that `encode` meets `encoding`
NEAR = 10  # a place stands for so many lines on either side


class Shape(IntFlag):
    """What a line looks like, in most languages. It is a hint for the model, and no parse."""

    BLANK = 1
    COMMENT = 2
    IMPORT = 4
    HEAD = 8  # begins a definition or a section
    ITEM = 16  # of a list, table or switch
    CLOSE = 32


class _Byte(IntEnum):
    OTHER, DIGIT, LOWER, UPPER = range(4)


_CLASSES = bytes(
    _Byte.UPPER if one.isupper() else _Byte.LOWER if one.islower() else bool(NAME.match(one))
    for one in (bytes([code]) for code in range(256))
)
_STARTING = int(Shape.HEAD | Shape.ITEM | Shape.IMPORT)
_OPENING_COMMENT = re.compile(rb"(?:(?:#!|<\?).*\n)?\s*(?:(?s:/\*.*?\*/|<!--.*?-->)|(?:(?://|#(?!\w)|--).*\n)+)")
_LICENCE = re.compile(rb"(?i)copyright|licen[sc]e")
_OF_WORDS, _OF_TWO = ("word", "phrase"), ("pair", "phrase")
_MIX = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_IMPORTS = b"import from use include require using mod require_relative"
_SAYS_NOTHING = b"end else fi done esac endif break continue return pass try do true false null nil None True False"
_DEFINES = (
    b"def fn func function class struct enum impl trait type pub public private protected static async interface"
    b" test it describe proc module export const unsafe"
)


class Lines:
    """Lines count from 0 here."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.texts = content.removesuffix(b"\n").split(b"\n")
        self._starts = np.concatenate([[0], np.cumsum(_lengths(self.texts) + 1)])
        self._indexes: dict[Family, Keys] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def stripped(self) -> list[bytes]:
        return list(map(bytes.strip, self.texts))

    @cached_property
    def keyed(self) -> tuple[Keys, Positions]:
        """The key and number of each line that is long enough to have a key."""
        keys = np.array(keys_of_lines(self.stripped), np.uint64)
        return keys[keys > 0], np.flatnonzero(keys)

    @cached_property
    def indent(self) -> Positions:
        return _lengths(self.texts) - _lengths(list(map(bytes.lstrip, self.texts)))

    @cached_property
    def _named(self) -> tuple[Keys, Positions]:
        keys, starts = _names(self.content)
        return keys, self._line_of(starts)

    @cached_property
    def _worded(self) -> tuple[Keys, Positions]:
        keys, starts = _words(self.content)
        return keys, self._line_of(starts)

    @cached_property
    def name_counts(self) -> Positions:
        return np.bincount(self._named[1], minlength=len(self))

    @cached_property
    def shapes(self) -> NDArray[np.uint8]:
        codes, length = np.frombuffer(self.content + b"\0" * 4, np.uint8), _lengths(self.stripped)
        at = self._starts[:-1] + self.indent
        first, second, third, last = codes[at], codes[at + 1], codes[at + 2], codes[at + length - 1]
        opening = np.zeros(len(self), np.uint64)
        opening[self._named[1][::-1]] = self._named[0][::-1]
        is_worded = np.frombuffer(_CLASSES, np.uint8)[first] >= _Byte.LOWER
        comment = _among(first, b"/*") | (_among(first, b"#") & (second <= 32))
        imports = np.isin(opening, _names(_IMPORTS)[0]) & (is_worded | (_among(first, b"#") & ~comment))
        closes = _among(first, b"})]")
        opens_list = imports & _among(last, b"({") & (opening != _names(b"mod")[0])
        ends_list = imports | closes | ((self.indent == 0) & (length > 0))
        imports |= opens_list[np.maximum.accumulate(np.where(ends_list, np.arange(len(self)), 0))]
        is_deeper = np.append(self.indent[1:] > self.indent[:-1], False)
        is_rule = _among(first, b'=-~^`"') & (first == second) & (first == third) & (first == last) & (length > 3)
        head = is_worded & np.isin(opening, _names(_DEFINES)[0]) & (is_deeper | _among(last, b"{"))
        head |= is_worded & (self.indent == 0) & (_among(last, b"{") | (_among(last, b",)") & is_deeper))
        head |= is_worded & np.append(is_rule[1:] | (_among(first, b"{") & (self.indent == 0))[1:], False)
        head |= _among(first, b"#") & _among(second, b"#")
        item = _among(last, b",") | (_among(first, b"-|") & (second <= 32)) | (opening == _names(b"case")[0])
        found = {Shape.COMMENT: comment, Shape.IMPORT: imports, Shape.HEAD: head & ~imports, Shape.ITEM: item}
        found[Shape.CLOSE] = closes
        shapes = sum(int(shape) * is_so for shape, is_so in found.items())
        return np.where(length == 0, int(Shape.BLANK), shapes).astype(np.uint8)

    @cached_property
    def is_filler(self) -> NDArray[np.bool_]:
        """Lines that tell a reader nothing of where they are, such as `}`, `return false;` or a licence at the top."""
        keys, lines = self._named
        filler = np.ones(len(self), bool)
        filler[lines[~np.isin(keys, _names(_SAYS_NOTHING)[0])]] = False
        if (licence := _OPENING_COMMENT.match(self.content)) and _LICENCE.search(licence[0][:300]):
            filler[: licence[0].rstrip().count(b"\n") + 1] = True
        return filler

    @cached_property
    def is_start(self) -> NDArray[np.bool_]:
        """Lines that begin a paragraph, an item or a definition, and so can be read without the line before."""
        follows_gap = np.append(True, self.is_filler[:-1])
        starts: NDArray[np.bool_] = (follows_gap | (self.shapes & _STARTING > 0)) & ~self.is_filler
        return starts

    @cached_property
    def heads(self) -> Positions:
        """For each line, the last head up to it, or -1."""
        return np.maximum.accumulate(np.where(self.shapes & int(Shape.HEAD), np.arange(len(self)), -1))

    @cached_property
    def outer_heads(self) -> Positions:
        """The same for heads without indentation, such as a method's class."""
        is_outer = (self.shapes & int(Shape.HEAD) > 0) & (self.indent == 0)
        return np.maximum.accumulate(np.where(is_outer, np.arange(len(self)), -1))

    @cached_property
    def ends(self) -> Positions:
        """For each line, the first head after it, or the number of lines."""
        heads = np.append(np.flatnonzero(self.shapes & int(Shape.HEAD)), len(self))
        return heads[np.searchsorted(heads, np.arange(len(self)), "right")]

    def index(self, family: Family) -> Keys:
        if family not in self._indexes:
            keys, lines = self.keyed if family == "line" else self._worded if family in _OF_WORDS else self._named
            if family in _OF_TWO:
                is_one_line = lines[1:] == lines[:-1]
                keys, lines = _paired(keys[:-1], keys[1:])[is_one_line], lines[1:][is_one_line]
            self._indexes[family] = make_index(keys, lines)
        return self._indexes[family]

    def _line_of(self, offsets: Positions) -> Positions:
        return np.repeat(np.arange(len(self)), np.diff(np.searchsorted(offsets, self._starts)))


def make_index(keys: NDArray[Any], lines: Positions) -> Keys:
    """Each distinct key and line as one number, sorted, so that a search finds all lines of a key."""
    index = np.sort(keys.astype(np.uint64) << np.uint64(32) | lines.astype(np.uint64))
    distinct: Keys = index[np.append(True, index[1:] != index[:-1])[: len(index)]]
    return distinct


def keys_of(family: Family, texts: Sequence[bytes]) -> Keys:
    """A pair or phrase is written with a space, and an update as its number."""
    if family in ("line", "update"):
        return np.array(keys_of_lines(texts) if family == "line" else list(map(int, texts)), np.uint64)
    keys = (_words if family in _OF_WORDS else _names)(b" ".join(texts))[0]
    return _paired(keys[::2], keys[1::2]) if family in _OF_TWO else keys


def words_of(text: bytes) -> list[bytes]:
    return [word.lower()[:WORD_LETTERS] for word in WORD.findall(text) if len(word) > 2]


def phrases_of(text: bytes) -> list[bytes]:
    return [b"%b %b" % pair for pair in pairwise(words_of(text))]


def ranges(starts: Positions, sizes: Positions) -> Positions:
    """All of `range(start, start + size)`, end to end."""
    return np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())


def _lengths(texts: list[bytes]) -> Positions:
    return np.fromiter(map(len, texts), np.intp, len(texts))


def _among(codes: NDArray[np.uint8], letters: bytes) -> NDArray[np.bool_]:
    table = np.zeros(256, bool)
    table[list(letters)] = True
    return table[codes]


def _classes(content: bytes) -> NDArray[np.uint8]:
    """Each byte's class, with one more before them and two after."""
    return np.frombuffer(b"\0%b\0\0" % content.translate(_CLASSES), np.uint8)


def _eights(content: bytes) -> Keys:
    """The eight bytes from each offset on, as a number."""
    return np.ndarray((len(content) + 1,), "<u8", content + b"\0" * 8, strides=(1,))


def _names(content: bytes) -> tuple[Keys, Positions]:
    """Each name's key and offset. The key is made of its length, and eight bytes at its start, middle and end."""
    inside = _classes(content) > 0
    edges = np.flatnonzero(inside[1:] != inside[:-1])
    starts, sizes, eights = edges[::2], edges[1::2] - edges[::2], _eights(content)
    keys = (eights[starts] & _FIRST_BYTES[np.minimum(sizes, 8)]) * _MIX[0]
    long = np.flatnonzero(sizes > 8)
    rest = sizes[long] - 8
    mixed = keys[long] + rest.astype(np.uint64)
    for offset in (rest // 3, rest * 2 // 3, rest):
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ eights[starts[long] + offset]) * _MIX[1]
    keys[long] = mixed
    return keys >> np.uint64(32), starts


def _words(content: bytes) -> tuple[Keys, Positions]:
    classes = _classes(content)
    letter, upper, lower = classes >= int(_Byte.LOWER), classes == int(_Byte.UPPER), classes == int(_Byte.LOWER)
    goes_on = letter[:-2] & (lower[1:-1] | (upper[:-2] & upper[1:-1] & ~lower[2:]))
    starts, ends = np.flatnonzero(letter[1:-1] & ~goes_on), np.flatnonzero(letter[:-2] & ~goes_on)
    kept = np.flatnonzero(ends - starts > 2)
    starts, sizes = starts[kept], np.minimum((ends - starts)[kept], WORD_LETTERS)
    return (_eights(content.lower())[starts] & _FIRST_BYTES[sizes]) * _MIX[0] >> np.uint64(32), starts


def _paired(first: Keys, second: Keys) -> Keys:
    paired: Keys = (first * _MIX[1] + second * _MIX[2]) >> np.uint64(32)
    return paired
