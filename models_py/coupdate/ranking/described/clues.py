"""What to look for in the code: the names, words and lines of a description, weighed by where they stand in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from coupdate.ranking.described.reading import Description, is_import
from coupdate.ranking.places.clues import is_compound
from coupdate.ranking.places.lines import NAME, WORD, WORD_LETTERS, Family, phrases_of


class Kind(NamedTuple):
    family: Family
    pull: float  # its weight in the plain score that finds a file's best routine


KINDS = {
    "title_word": Kind("word", 1),
    "prose_word": Kind("word", 0.3),
    "code_word": Kind("word", 0.15),
    "title_phrase": Kind("phrase", 0.7),
    "phrase": Kind("phrase", 0.15),
    "title_name": Kind("name", 0.7),
    "prose_name": Kind("name", 0.5),
    "code_name": Kind("name", 0.3),
    "pair": Kind("pair", 0.1),
    "line": Kind("line", 0.7),
}
NAME_KINDS = tuple(kind for kind, (family, _) in KINDS.items() if family == "name")
_MOST = 400  # of a kind

# The words with which any report is written. Code seldom has them, so they would pass for rare and telling.
_FILLER = frozenset(
    b"""
    about above actual actually after again all already also although always and another any anything appears are
    because been before behavior behaviour being believe below between both broken bug but can cannot case cause causes
    correct correctly could current currently describe did does doesn doing don done during each either error even
    every example expect expected fail failed failing fails fine fix fixed following for found from get gets give given
    gives going good got guess had happen happens has have having hello here how however idea incorrect incorrectly
    instead into isn issue its just know let like likely look looks made make makes many maybe mean might minimal more
    most much must need needed needs nice not note now occurs once one only other our out output over please possible
    probably problem properly proposed quite raise raises rather really reason related report reported reproduce result
    results return returns run running same say see seem seems shall should shouldn show shows similar simple since
    some something sometimes steps still such suggest sure than thank thanks that the their them then there these they
    thing think this those though through too tried try trying two unexpected use used useful uses using very want was
    way well were what when whenever where whether which while who why will with without won work worked working works
    would wrong yet you your self true false none null def var function import print
    """.split()
)
_AS_CODE = re.compile(rb"`[^`]{1,200}`|\{\{[^{}]{1,200}\}\}|\b\w+(?=\(|[.#]\w|::)|(?<=\w[.#:])\w+|(?<=[a-z,] )[A-Z]\w+")
_ENDING = re.compile(rb"(?<=...)(?:e?(?<!s)s|ed|ers?|ings?|e)$")
_USED = re.compile(rb"\b\w+(?=!?\(|=\w)|(?<=[.:>@])\w+")

Clues = dict[tuple[Family, bytes], dict[str, float]]  # for each, its weight from 0 to 1 in each kind


def clues_of(description: Description) -> Clues:
    title = description.title.encode()
    prose, code = ([line.encode() for line in lines] for lines in (description.prose, description.code))
    found: dict[str, Mapping[bytes, float]] = {
        "title_word": dict.fromkeys(_words([title]), 1),
        "prose_word": _by_count(_words(prose)),
        "code_word": _by_count(_words(code)),
        "title_phrase": dict.fromkeys(_phrases([title]), 1),
        "phrase": _by_count(_phrases(prose + code)),
        "title_name": dict.fromkeys(_names(title), 0.5) | dict.fromkeys(_code_in(title), 1),
        "prose_name": _by_count(name for line in prose for name in _code_in(line)),
        "code_name": _of_samples(code),
        "pair": dict.fromkeys(_pairs([title, *map(str.encode, description.messages), *code, *prose]), 1),
        # A sample may be quoted from a diff, from a traceback that marks its line, or from the documentation.
        "line": {
            text: 1 for line in code + prose for text in (line.lstrip(b"+->E \t"), b">>> " + line) if len(text) > 19
        },
    }
    clues: Clues = defaultdict(dict)
    for kind, weights in found.items():
        for text in sorted(weights, key=lambda text: -weights[text])[:_MOST]:
            clues[KINDS[kind].family, text][kind] = weights[text]
    return dict(clues)


def loose_names(title: str) -> set[str]:
    """The names that a title may mean in plain words: "product set" can be `ProductSet` or `product_set`."""
    words = [name.decode() for name in NAME.findall(title.encode())]
    alone = (word for word in words if len(word) > 2 and not is_filler(word.encode()))
    return {loose(name) for name in (*alone, *map("".join, pairwise(words)))}


def loose(name: str) -> str:
    return name.lower().replace("_", "").removesuffix("s")


def is_filler(word: bytes) -> bool:
    return word.lower() in _FILLER


def stem_of(path: str) -> str:
    return loose(path.rpartition("/")[2].partition(".")[0].replace("-", ""))


def roots_of(text: bytes) -> list[bytes]:
    """The words without their endings, cut as the index of a file cuts them."""
    words = (word.lower() for word in WORD.findall(text) if len(word) > 2)
    return [_ENDING.sub(b"", word)[:WORD_LETTERS] for word in words if word not in _FILLER]


def spellings(root: bytes) -> set[bytes]:
    """The words in a file's index that have this root: `mock`, `mocks`, `mocke` and `mocki`."""
    return {(root + ending)[:WORD_LETTERS] for ending in (b"", b"s", b"e", b"es", b"ed", b"er", b"ing")}


def _names(line: bytes) -> list[bytes]:
    return [name for name in NAME.findall(line) if len(name) > 2 and name[0] > 57 and not is_filler(name)]


def _code_in(line: bytes) -> list[bytes]:
    """The names in a line of prose that are written as code."""
    return list(dict.fromkeys([*_names(b" ".join(_AS_CODE.findall(line))), *filter(is_compound, _names(line))]))


def _of_samples(code: list[bytes]) -> dict[bytes, float]:
    lines = [line for line in code if not is_import(line.decode())]
    used = (name for line in lines for name in {*_names(b" ".join(_USED.findall(line))), *_code_in(line)})
    return dict.fromkeys(_names(b" ".join(code)), 0.25) | _by_count(sorted(used))


def _words(lines: Iterable[bytes]) -> Iterator[bytes]:
    for line in lines:
        yield from roots_of(b" ".join(_names(line)))


def _phrases(lines: Iterable[bytes]) -> Iterator[bytes]:
    return (phrase for line in lines for phrase in phrases_of(line) if not _FILLER.issuperset(phrase.split()))


def _pairs(lines: Iterable[bytes]) -> Iterator[bytes]:
    return (b"%b %b" % pair for line in lines for pair in pairwise(NAME.findall(line)) if sum(map(len, pair)) > 4)


def _by_count(texts: Iterable[bytes]) -> dict[bytes, float]:
    return {text: min(1, 0.35 + 0.2 * count) for text, count in Counter(texts).items()}
