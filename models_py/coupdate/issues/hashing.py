"""Count words, word pairs and character n-grams in hashed columns.

Hashing needs no vocabulary, so a project is counted once and no fold learns from another.
The hashes are our own because stored models must outlive library versions, and must answer
without scikit-learn.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

BITS = 18
COLUMNS = 1 << BITS
MAX_WORD_CHARACTERS = 24
GRAM_SIZES = (3, 4, 5)

# Scripts written without spaces go by the character; word pairs then recover their words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
TOKEN = rf"[{UNSPACED}]|[\w--{UNSPACED}]+(?:'[a-z]+)?|[?!:\[(`]"
MIX = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]
Indices = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def column_of(hashes: Hashes) -> NDArray[np.int32]:
    return ((hashes * MIX) >> np.uint64(64 - BITS)).astype(np.int32)


def count(rows: Indices, columns: Indices, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows.astype(np.int32), columns)), shape=shape)


@dataclass
class Tokens:
    """The tokens of some texts in reading order: each one's text, and its place in `words`."""

    height: int
    rows: NDArray[np.int32]
    ids: NDArray[np.int32]
    words: list[str]

    @classmethod
    def of(cls, texts: pl.Series, limit: int) -> "Tokens":
        """The first `limit` tokens of each text."""
        plain = texts.str.to_lowercase().str.replace_all("\u2019", "'", literal=True)
        lists = plain.str.extract_all(TOKEN).list.head(limit)
        lengths = lists.list.len().to_numpy()
        flat = lists.filter(lengths > 0).explode().str.slice(0, MAX_WORD_CHARACTERS)
        words = flat.unique(maintain_order=True)
        ids = flat.cast(pl.Enum(words)).to_physical().to_numpy().astype(np.int32)
        rows = np.repeat(np.arange(len(texts), dtype=np.int32), lengths)
        return cls(len(texts), rows, ids, words.to_list())

    def places(self, rows: Indices) -> Indices:
        """Where the tokens of those texts are."""
        wanted = np.zeros(self.height, bool)
        wanted[rows] = True
        return np.flatnonzero(wanted[self.rows])

    def renamed(self, rename: Callable[[str], str]) -> "Tokens":
        return Tokens(self.height, self.rows, self.ids, [rename(word) for word in self.words])

    @cached_property
    def word_hashes(self) -> Hashes:
        return np.array([zlib.crc32(word.encode()) for word in self.words], np.uint64)

    def phrase_columns(self, longest: int) -> list[NDArray[np.int32]]:
        """For each length, the column of the phrase that ends at each token. A text's start counts as a word."""
        alone = self.word_hashes[self.ids]
        follows = np.diff(self.rows, prepend=-1) == 0
        phrases = [alone]
        while len(phrases) < longest:
            before = np.where(follows, np.roll(phrases[-1], 1), np.uint64(0))
            phrases.append((before + np.uint64(len(phrases))) * MIX ^ alone)
        return [column_of(hashes) for hashes in phrases]


@dataclass
class Phrases:
    """Counts runs of up to `longest` tokens."""

    tokens: Tokens
    longest: int

    @cached_property
    def columns(self) -> list[NDArray[np.int32]]:
        return self.tokens.phrase_columns(self.longest)

    def counts(self) -> csr_array:
        columns = np.concatenate(self.columns)
        return count(np.tile(self.tokens.rows, self.longest), columns, (self.tokens.height, COLUMNS))

    def token_weights(self, weights: Floats, places: Indices) -> Floats:
        """Those tokens' even shares of the weights of the phrases that they are in. They make up whole texts."""
        follows = np.diff(self.tokens.rows[places], prepend=-1) == 0
        total = np.zeros(len(places), np.float32)
        for length, columns in enumerate(self.columns, 1):
            share = weights[columns[places]] / length
            total += share
            for _ in range(length - 1):  # back a token, except at a text's start
                share = share * ~follows + np.roll(share * follows, -1)
                total += share
        return total


@dataclass
class Grams:
    """Counts character n-grams, which are cut once for each distinct word."""

    tokens: Tokens

    @cached_property
    def by_word(self) -> csr_array:
        padded = [f" {word} " for word in self.tokens.words]
        letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.uint64)
        owners = np.repeat(np.arange(len(padded)), [len(word) for word in padded])
        rows, columns, hashes = [], [], letters
        for size in range(2, max(GRAM_SIZES) + 1):
            hashes = hashes[:-1] * MIX + letters[size - 1 :]
            if size in GRAM_SIZES:
                inside = owners[: len(hashes)] == owners[size - 1 :]
                rows.append(owners[: len(hashes)][inside])
                columns.append(column_of(hashes[inside]))
        return count(np.concatenate(rows), np.concatenate(columns), (len(padded), COLUMNS))

    def counts(self) -> csr_array:
        tokens = self.tokens
        return count(tokens.rows, tokens.ids, (tokens.height, len(tokens.words))) @ self.by_word

    def token_weights(self, weights: Floats, places: Indices) -> Floats:
        return np.asarray(self.by_word @ weights)[self.tokens.ids[places]]
