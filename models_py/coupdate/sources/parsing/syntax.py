"""Parses source with tree-sitter and runs its language's query."""

import importlib
import importlib.util
import time
import warnings
from functools import cache
from importlib.resources import files

import tree_sitter

from coupdate.sources.parsing.languages import LANGUAGES, Language

# Ordinary source takes a fifth of a CPU second a megabyte. Error recovery on something that
# only has the extension of source can take minutes, and is cut short.
BASE_SECONDS = 1.0
SECONDS_PER_MEGABYTE = 4.0
_READ_BYTES = 1 << 16

Captures = dict[str, list[tree_sitter.Node]]


@cache
def can_parse(language: Language) -> bool:
    """Whether it is code, and its grammar is installed."""
    return language.is_source and importlib.util.find_spec(language.grammar.partition(":")[0]) is not None


def query_text(language: Language) -> str:
    folder = files(__package__) / "queries"
    return "".join((folder / f"{name}.scm").read_text("utf-8") for name in language.queries)


def is_keyword(word: str, language: Language) -> bool:
    return _load(language.name)[0].id_for_node_kind(word, False) is not None


def deadline_for(source: bytes) -> float:
    return time.thread_time() + BASE_SECONDS + SECONDS_PER_MEGABYTE * len(source) / 1e6


def parse(source: bytes, language: Language, deadline: float) -> tree_sitter.Node | None:
    """The root of the syntax tree, or None if that takes too long."""
    parser = tree_sitter.Parser(_load(language.name)[0])
    try:
        tree = parser.parse(
            lambda start, _: source[start : start + _READ_BYTES],
            progress_callback=lambda *_: time.thread_time() > deadline,
        )
    except ValueError:  # its way to say that it was stopped
        return None
    return tree.root_node


def capture(source: bytes, language: Language, deadline: float) -> Captures | None:
    """The nodes that the language's query captures, or None if that takes too long."""
    root = parse(source, language, deadline)
    if root is None:
        return None
    cursor = tree_sitter.QueryCursor(_load(language.name)[1])
    found = cursor.captures(root, progress_callback=lambda *_: time.thread_time() > deadline)
    return found if time.thread_time() <= deadline else None


def matches_at(root: tree_sitter.Node, language: Language, span: tuple[int, int]) -> list[Captures]:
    """The captures of each match that touches a span of bytes."""
    cursor = tree_sitter.QueryCursor(_load(language.name)[1])
    cursor.set_byte_range(*span)
    return [captures for _, captures in cursor.matches(root)]


@cache
def _load(name: str) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    language = LANGUAGES[name]
    module, function, *arguments = language.grammar.split(":")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # an older wheel gives an address
        grammar = tree_sitter.Language(getattr(importlib.import_module(module), function)(*arguments))
    return grammar, tree_sitter.Query(grammar, query_text(language))
