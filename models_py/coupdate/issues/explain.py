"""The words and sentences behind a verdict.

Both stages are linear, so an issue's log-odds of being a bug is a sum over its features. Each feature's
part goes to the words that make it up, and a sentence leans by the sum of its words.
"""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from coupdate.issues.corpus import BLOCKS, MAX_PROSE_TOKENS, Corpus
from coupdate.issues.hashing import COLUMNS, Floats, Indices, Tokens, count
from coupdate.issues.model import Verdict
from coupdate.issues.text import sentences

WORDS_SHOWN = 5
_NOT_TEXT = ("sizes", "reporter")
# Blocks that are made from the tokens of another.
_SPELLED_BY = {"title_grams": "title", "title_outline": "title", "prose_outline": "prose"}


def explain(corpus: Corpus, verdict: Verdict, sides: Floats) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Two frames. `sides` is 1 for an issue that was judged a bug, and -1 otherwise.

    For each issue, the `words` and the `sentence` that lean most to its side.
    For each sentence, its issue's `row`, its `position` from 1, and its `leaning`, positive towards a bug.
    """
    found = sentences(corpus.parts)
    spoken = Tokens.of(found["sentence"], MAX_PROSE_TOKENS)
    weighed = [(corpus.blocks[name].tokens, weights) for name, weights in _token_weights(corpus, verdict).items()]
    words = list(dict.fromkeys(word for tokens in (spoken, *(own for own, _ in weighed)) for word in tokens.words))
    places = {word: place for place, word in enumerate(words)}
    shape = (len(corpus), len(words))

    by_word = csr_array(shape)
    for tokens, weights in weighed:
        columns = np.array([places[word] for word in tokens.words], np.int32)[tokens.ids]
        uses = _uses(tokens.rows, columns, shape)
        # A repeated word counts as its features do.
        by_word += csr_array((weights * (1 + np.log(uses)) / uses, (tokens.rows, columns)), shape=shape)

    rows = found["row"].to_numpy().astype(np.int32)[spoken.rows]
    shares = _at(by_word, rows, spoken.ids) / _uses(rows, spoken.ids, shape)
    leanings = found.select(
        "row",
        position=pl.int_range(1, pl.len() + 1).over("row"),
        sentence=pl.col("sentence").str.head(300),
        leaning=np.bincount(spoken.rows, shares, found.height).round(4).astype(np.float64),
    )
    reasons = (
        pl.DataFrame({"row": np.arange(len(corpus), dtype=np.uint32)})
        .join(_strongest_words(by_word, pl.Series(words, dtype=pl.String), sides), "row", "left", maintain_order="left")
        .join(_strongest_sentences(leanings, sides), "row", "left", maintain_order="left")
    )
    return reasons.select(pl.col("words").fill_null([]), "sentence"), leanings


def _token_weights(corpus: Corpus, verdict: Verdict) -> dict[str, Floats]:
    """For the blocks that have tokens of their own, what each adds to its issue's log-odds of being a bug."""
    blocks = {name: block for name, block in corpus.blocks.items() if name not in _NOT_TEXT}
    totals: dict[str, Floats] = {
        name: np.zeros(len(block.tokens.rows)) for name, block in blocks.items() if name not in _SPELLED_BY
    }
    for voice, gains in verdict.voices:
        # A voice's rows differ in how much it counts for them, but hardly in how it mixes the types.
        mix = gains[voice.rows].mean(axis=0)
        loudness = np.zeros((len(BLOCKS), len(corpus)))
        loudness[:, voice.rows] = voice.stretch.T * (gains[voice.rows] @ mix) / max(mix @ mix, 1e-12)
        weighting = voice.model.weighting
        weights = np.zeros((len(BLOCKS), COLUMNS), np.float32)
        weights.ravel()[weighting.columns] = weighting.scale * (voice.model.weights @ mix)
        for name, block in blocks.items():
            index = BLOCKS.index(name)
            heard = block.tokens.places(voice.rows)
            parts = block.token_weights(weights[index], heard) * loudness[index][block.tokens.rows[heard]]
            totals[_SPELLED_BY.get(name, name)][heard] += parts
    return totals


def _at(matrix: csr_array, rows: Indices, columns: Indices) -> Floats:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0)


def _uses(rows: Indices, columns: Indices, shape: tuple[int, int]) -> Floats:
    """For each token, how often its issue has that word."""
    return _at(count(rows, columns, shape), rows, columns)


def _strongest_words(by_word: csr_array, words: pl.Series, sides: Floats) -> pl.DataFrame:
    cells = by_word.tocoo()
    push = cells.data * sides[cells.row]
    shown = (push > 0.01) & words.str.contains(r"[\p{L}?]").to_numpy()[cells.col]
    return (
        pl.DataFrame({"row": cells.row[shown].astype(np.uint32), "words": cells.col[shown], "push": push[shown]})
        .sort("push", descending=True, maintain_order=True)
        .group_by("row")
        .head(WORDS_SHOWN)
        .with_columns(pl.lit(words).gather(pl.col("words")).alias("words"))
        .group_by("row")
        .agg("words")
    )


def _strongest_sentences(leanings: pl.DataFrame, sides: Floats) -> pl.DataFrame:
    return (
        leanings.with_columns(push=pl.col("leaning") * pl.Series(sides).gather(leanings["row"]))
        .filter(pl.col("push") > 0)
        .group_by("row")
        .agg(pl.col("sentence").get(pl.col("push").arg_max()))
    )
