"""The model that ships with coupdate: bug or not, learned from public trackers.

The file also holds one model for each family of those trackers, trained without that family. Issues of
a family are scored by that one, so neither a prediction nor a measurement rests on having seen the answer.
"""

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from coupdate.bundled import SHIPPED
from coupdate.issues.corpus import BLOCKS, Corpus
from coupdate.issues.hashing import COLUMNS, Floats, Indices
from coupdate.issues.linear import Linear, Voice, Weighting, scores_of

FILE = SHIPPED / "issues.npz"
# An issue gets the full say when the model knows this share of its words.
_FAMILIAR = 0.6


def fingerprints(issues: pl.DataFrame) -> Indices:
    """A checksum of each title's letters and digits, which survives a change of export format."""
    titles = issues["title"].fill_null("").str.head(400).str.to_lowercase().str.replace_all(r"[^a-z0-9]", "")
    return np.array([zlib.crc32(title.encode()) for title in titles], np.uint32)


@dataclass(frozen=True)
class Opinion:
    """Each issue's log-odds of being a bug, already multiplied by its `familiarity` (0 to 1).

    The odds are those where half of all issues are bugs. `models` has the number of the model that scored each issue.
    """

    logits: Floats
    familiarity: Floats
    voices: list[Voice]
    models: Indices

    @cached_property
    def is_familiar(self) -> NDArray[np.bool_]:
        """Whether the model knows enough of an issue's words to do more than guess."""
        return self.familiarity >= 0.75


@dataclass(frozen=True)
class Shipped:
    """`models[0]` learned from everything. The sorted `seen` titles each have the model that was `spared` them."""

    models: list[Linear]
    seen: Indices
    spared: Indices

    def opinion(self, corpus: Corpus) -> Opinion:
        prints = fingerprints(corpus.issues)
        at = np.searchsorted(self.seen, prints).clip(max=len(self.seen) - 1)
        chosen = np.where(self.seen[at] == prints, self.spared[at], 0)
        # A known tracker's newer issues get the same model as its older ones, so that their scores compare.
        for rows in corpus.trackers:
            families = np.bincount(chosen[rows], minlength=2)[1:]
            if families.max() > len(rows) / 4:
                chosen[rows[chosen[rows] == 0]] = families.argmax() + 1
        voices = [
            self.models[index].read(corpus.counts, np.flatnonzero(chosen == index)) for index in np.unique(chosen)
        ]
        familiarity = np.zeros(len(corpus))
        words = corpus.blocks["words"]
        for voice in voices:
            known = np.zeros((len(BLOCKS), COLUMNS), np.float32)
            known.ravel()[voice.model.weighting.columns] = 1
            places = words.tokens.places(voice.rows)
            rows = words.tokens.rows[places]
            found = np.bincount(rows, words.token_weights(known[BLOCKS.index("words")], places), len(corpus))
            familiarity += np.minimum(found / np.bincount(rows, minlength=len(corpus)).clip(1) / _FAMILIAR, 1)
        return Opinion(scores_of(voices)[:, 0] * familiarity, familiarity, voices, chosen)

    def save(self, path: Path) -> None:
        """One byte a number, over the first model's columns, which include those of the others."""
        columns = self.models[0].weighting.columns
        values = np.zeros((2, len(self.models), len(columns)))
        for index, model in enumerate(self.models):
            at = np.searchsorted(columns, model.weighting.columns)
            values[:, index, at] = model.weighting.scale, model.weights[:, 0]
        steps = np.abs(values).max(axis=2, keepdims=True) / 127
        np.savez_compressed(
            path,
            column_gaps=np.diff(columns, prepend=0).astype(np.int32),
            values=np.round(values / steps).astype(np.int8),
            steps=steps,
            biases=np.array([model.bias for model in self.models]),
            seen=self.seen,
            spared=self.spared,
        )


@cache
def load_shipped(path: Path = FILE) -> Shipped:
    with np.load(path) as arrays:
        columns = np.cumsum(arrays["column_gaps"], dtype=np.int32)
        scales, weights = arrays["values"] * arrays["steps"]
        models = [
            Linear(Weighting(columns[scale > 0], scale[scale > 0]), weight[scale > 0, None], bias)
            for scale, weight, bias in zip(scales, weights, arrays["biases"], strict=True)
        ]
        return Shipped(models, arrays["seen"], arrays["spared"])
