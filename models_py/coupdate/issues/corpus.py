"""The features of a set of issues. They depend on each issue alone, so they are counted once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from coupdate.issues.hashing import Grams, Indices, Phrases, Tokens
from coupdate.issues.outline import role_of
from coupdate.issues.text import separate

# Each block of columns is scaled to this length in each issue, so a long body cannot drown the title.
# The shipped model's columns follow this order: rebuild it after a change.
BLOCK_LENGTHS = {
    "title": 1.0,
    "title_grams": 1.0,
    "title_outline": 0.6,
    "prose": 1.2,
    "prose_outline": 0.7,
    "words": 0.7,
    "opening": 0.9,
    "template": 1.0,
    "code": 0.4,
    "sizes": 0.4,
    "reporter": 0.4,
}
BLOCKS = list(BLOCK_LENGTHS)
MAX_TITLE_TOKENS = 60
MAX_PROSE_TOKENS = 300


@dataclass
class Corpus:
    """`issues` has `tracker`, `title`, `body`, `reporter` and `created_at`; any of their values may be null."""

    issues: pl.DataFrame

    def __len__(self) -> int:
        return self.issues.height

    @cached_property
    def trackers(self) -> list[Indices]:
        """The rows of each tracker."""
        grouped = self.issues.select("tracker").with_row_index().group_by("tracker").agg("index")
        return [rows.to_numpy() for rows in grouped["index"]]

    @cached_property
    def parts(self) -> pl.DataFrame:
        return separate(self.issues)

    @cached_property
    def blocks(self) -> dict[str, Phrases | Grams]:
        parts = self.parts
        title = Tokens.of(parts["title"], MAX_TITLE_TOKENS)
        prose = Tokens.of(parts["prose"], MAX_PROSE_TOKENS)
        code = parts["trace"].str.head(500) + " " + parts["links"].str.head(100) + " " + parts["code"].str.head(1000)
        # One made-up word a part, such as "trace5", for the order of magnitude of its length.
        sizes = [name + (pl.col(name).str.len_chars() + 1).log(3).cast(int).cast(str) for name in parts.columns]
        reporter = self.issues["reporter"].fill_null("").str.head(200).str.replace_all(r"\W", "")
        return {
            "title": Phrases(title, 2),
            "title_grams": Grams(title),
            "title_outline": Phrases(title.renamed(role_of), 3),
            "prose": Phrases(prose, 2),
            "prose_outline": Phrases(prose.renamed(role_of), 2),
            "words": Phrases(Tokens.of(parts["title"] + " " + parts["prose"], MAX_PROSE_TOKENS), 1),
            # Unseparated, so that a form's first questions stay beside their answers.
            "opening": Phrases(Tokens.of(self.issues["body"].fill_null("").str.head(1000), 40), 2),
            "template": Phrases(Tokens.of(parts["template"], 100), 2),
            "code": Phrases(Tokens.of(code, 100), 1),
            "sizes": Phrases(Tokens.of(parts.select(pl.concat_str(sizes, separator=" ")).to_series(), 10), 1),
            "reporter": Phrases(Tokens.of(reporter, 1), 1),
        }

    @cached_property
    def counts(self) -> csr_array:
        """The blocks side by side, as 1 + log(count)."""
        counts = hstack([self.blocks[name].counts() for name in BLOCKS], format="csr")
        np.log(counts.data, out=counts.data)
        counts.data += 1
        return counts
