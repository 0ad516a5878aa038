"""The words and sentences behind a verdict.

Both stages are linear, so an issue's log-odds of being a bug is a sum over its features. Each feature's
part goes to the words that make it up, and a sentence leans by the sum of its words.
"""

import numpy as np
import polars as pl

from coupdate.issues.corpus import BLOCKS, MAX_PROSE_TOKENS, Corpus
from coupdate.issues.hashing import COLUMNS, Floats, Tokens
from coupdate.issues.model import Verdict
from coupdate.issues.text import sentences

WORDS_SHOWN = 5
_NOT_TEXT = ("sizes", "reporter")
# Blocks that are made from the tokens of another.
_SPELLED_BY = {"title_grams": "title", "title_outline": "title", "prose_outline": "prose"}


def word_weights(corpus: Corpus, verdict: Verdict) -> pl.DataFrame:
    """`row`, `word` and `weight`: what the word adds to the issue's log-odds of being a bug."""
    blocks = {BLOCKS.index(name): block for name, block in corpus.blocks.items() if name not in _NOT_TEXT}
    totals = {index: np.zeros(len(block.tokens.rows)) for index, block in blocks.items()}
    for voice, gains in verdict.voices:
        if not len(voice.rows):
            continue
        weighting = voice.model.weighting
        stretch = np.zeros((len(corpus), len(BLOCKS)))
        stretch[voice.rows] = weighting.apply(corpus.counts[voice.rows])[1]
        # A voice's rows differ in how much it counts for them, but hardly in how it mixes the types.
        mix = gains[voice.rows].mean(axis=0)
        loudness = gains @ mix / max(mix @ mix, 1e-12)
        weights = np.zeros((len(BLOCKS), COLUMNS), np.float32)
        weights.ravel()[weighting.columns] = weighting.scale * (voice.model.weights @ mix)
        for index, block in blocks.items():
            heard = (stretch[:, index] * loudness)[block.tokens.rows]
            totals[index] += heard * block.token_weights(weights[index], heard != 0)

    for name, source in _SPELLED_BY.items():
        totals[BLOCKS.index(source)] += totals.pop(BLOCKS.index(name))
    damped = pl.col("weight").mean() * (1 + pl.len().log())  # as the counts are
    frames = [
        _frame(blocks[index].tokens).with_columns(weight=total).group_by("row", "word").agg(damped)
        for index, total in totals.items()
    ]
    return pl.concat(frames).group_by("row", "word").agg(pl.col("weight").sum().round(6))


def _frame(tokens: Tokens) -> pl.DataFrame:
    words = pl.Series(tokens.words, dtype=pl.String).cast(pl.Categorical)
    return pl.DataFrame({"row": tokens.rows, "word": words.gather(tokens.ids)})


def sentence_leanings(corpus: Corpus, weights: pl.DataFrame) -> pl.DataFrame:
    """`row`, `position` (from 1), `sentence` and `leaning`, which is positive towards a bug."""
    found = sentences(corpus.parts).cast({"row": pl.Int32})
    words = _frame(Tokens.of(found["sentence"], MAX_PROSE_TOKENS)).rename({"row": "index"})
    shares = (
        words.with_columns(row=found["row"].gather(words["index"]))
        .join(weights, on=["row", "word"], maintain_order="left")
        .select("index", pl.col("weight") / pl.len().over("row", "word"))
    )
    leanings = np.bincount(shares["index"].to_numpy(), shares["weight"].to_numpy(), found.height)
    return found.select(
        "row",
        position=pl.int_range(1, pl.len() + 1).over("row"),
        sentence=pl.col("sentence").str.head(300),
        leaning=leanings.round(4).astype(np.float64),
    )


def reasons(weights: pl.DataFrame, leanings: pl.DataFrame, sides: Floats) -> pl.DataFrame:
    """For each issue, the `words` and the `sentence` that lean most to its side: 1 for a bug, -1 otherwise."""
    issues = pl.DataFrame({"side": sides}).with_row_index("row").cast({"row": pl.Int32})
    words = (
        weights.join(issues, on="row")
        .select("row", pl.col("word").cast(pl.String), push=pl.col("weight") * pl.col("side"))
        .filter(pl.col("push") > 0.01, pl.col("word").str.contains(r"[\p{L}?]"))
        .group_by("row")
        .agg(words=pl.col("word").sort_by("push", "word", descending=True).head(WORDS_SHOWN))
    )
    strongest = (
        leanings.join(issues, on="row", maintain_order="left")
        .with_columns(push=pl.col("leaning") * pl.col("side"))
        .filter(pl.col("push") > 0)
        .group_by("row")
        .agg(pl.col("sentence").get(pl.col("push").arg_max()))
    )
    return (
        issues.join(words, on="row", how="left", maintain_order="left")
        .join(strongest, on="row", how="left", maintain_order="left")
        .select(pl.col("words").fill_null([]), "sentence")
    )
