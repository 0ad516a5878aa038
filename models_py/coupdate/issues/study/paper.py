"""The paper's methods: keywords, four text classifiers, and their 16 two-stage combinations.

Only the paper's results section was available, so the features of stage two are our reconstruction.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from scipy.special import expit, logit
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from coupdate.issues.corpus import Corpus
from coupdate.issues.hashing import Floats, Indices
from coupdate.issues.labels import UNKNOWN
from coupdate.issues.model import rounds
from coupdate.issues.reporters import reporter_features
from coupdate.issues.study.methods import LEARNERS
from coupdate.issues.text import sentences

KEYWORDS = r"(?i)bug|defect|fix"
INNER_FOLDS = 3
# Forests would otherwise take nine tenths of the study's time.
TREES, MAX_ROWS_A_TREE = 30, 2000
_SURE = 1e-4


def _hashed(texts: pl.Series) -> csr_array:
    vectoriser = HashingVectorizer(alternate_sign=False, norm=None, dtype=np.float32)
    return csr_array(vectoriser.transform(texts if len(texts) else [""]))[: len(texts)]


@dataclass
class Texts:
    """A project's word counts. They are hashed, so they depend on no other issue and serve every fold."""

    corpus: Corpus

    @cached_property
    def whole(self) -> pl.Series:
        return self.corpus.issues["title"].fill_null("") + " " + self.corpus.issues["body"].fill_null("")

    @cached_property
    def raw(self) -> csr_array:
        return _hashed(self.whole)

    @cached_property
    def prose(self) -> csr_array:
        return _hashed(self.corpus.parts["title"] + " " + self.corpus.parts["prose"])

    @cached_property
    def sentences(self) -> tuple[Indices, csr_array]:
        """Each sentence's issue, and its counts."""
        found = sentences(self.corpus.parts)
        return found["row"].to_numpy().astype(np.int64), _hashed(found["sentence"])


class Words:
    """TF-IDF over the words of the training rows."""

    def __init__(self, counts: csr_array) -> None:
        # Column 0 keeps the matrix from being empty when no training issue has a word.
        self.columns = np.union1d(counts.indices, [0])
        self.transformer = TfidfTransformer().fit(counts[:, self.columns])

    def __call__(self, counts: csr_array) -> Any:
        kept = counts[:, self.columns]
        return self.transformer.transform(kept) if kept.shape[0] else kept


def fit_learner(name: str, features: Any, labels: Indices) -> Any:
    """scikit-learn's defaults, but for the size of the forest."""
    is_text = not isinstance(features, np.ndarray)
    rows = min(len(labels), MAX_ROWS_A_TREE)
    learners = {
        "nb": MultinomialNB() if is_text else GaussianNB(),
        "lr": LogisticRegression(solver="liblinear", dual=is_text, random_state=0),
        "rf": RandomForestClassifier(TREES, max_samples=rows, min_samples_leaf=1 if is_text else 5, random_state=0),
        "svm": LinearSVC(random_state=0),
    }
    return learners[name].fit(features, labels)


def bug_probability(learner: Any, features: Any) -> Floats:
    if not features.shape[0]:
        return np.zeros(0)
    if isinstance(learner, LinearSVC):
        # The squared hinge loss estimates 2p - 1. This curve agrees near the boundary, and stays within 0 and 1.
        return np.asarray(expit(2 * learner.decision_function(features)))
    return np.asarray(learner.predict_proba(features)[:, 1])


def plain_svm(texts: Texts, labels: Indices) -> Floats:
    """TF-IDF and a linear SVM on the text as it was filed. Returns the probabilities of the UNKNOWN rows."""
    known = labels != UNKNOWN
    words = Words(texts.raw[known])
    return bug_probability(fit_learner("svm", words(texts.raw[known]), labels[known]), words(texts.raw[~known]))


def perplexity_features(rows: Indices, probabilities: Floats, height: int) -> Floats:
    """How an issue's sentences disagree. `rows` is the issue of each sentence, in reading order.

    The columns: sentences, those leaning to a bug and away (all as logarithms), the strongest each way and
    where they stand (0 to 1), the share of neighbours that disagree, and the perplexity of the probabilities.
    """
    p, leans = pl.col("p"), pl.col("p") > 0.5
    steps = pl.max_horizontal(pl.len().cast(pl.Int64) - 1, 1)
    found = (
        pl.DataFrame({"row": rows, "p": probabilities.clip(_SURE, 1 - _SURE)})
        .with_columns(flips=(leans != leans.shift()) & (pl.col("row") == pl.col("row").shift()))
        .group_by("row")
        .agg(
            sentences=pl.len().log1p(),
            towards=leans.sum().log1p(),
            away=(~leans).sum().log1p(),
            highest=p.max(),
            lowest=p.min(),
            highest_at=p.arg_max() / steps,
            lowest_at=p.arg_min() / steps,
            flips=pl.col("flips").sum() / steps,
            perplexity=(-(p * p.log() + (1 - p) * (1 - p).log())).mean().exp(),
        )
    )
    features = np.tile([0, 0, 0, 0.5, 0.5, 0, 0, 0, 2], (height, 1))  # an issue without a sentence
    features[found["row"].to_numpy()] = found.drop("row").to_numpy()
    return features


def paper_methods(texts: Texts, labels: Indices, wanted: Collection[str]) -> Iterator[tuple[str, Floats]]:
    """Each wanted method of the forms `svm` and `svm+lr`, with its probabilities for the UNKNOWN rows."""
    known = labels != UNKNOWN
    firsts = [name for name in LEARNERS if any(method.split("+")[0] == name for method in wanted)]
    stacked = [name for name in firsts if any(method.startswith(f"{name}+") for method in wanted)]
    if not firsts:
        return
    owners, sentence_counts = texts.sentences
    whole = {name: np.zeros(len(labels)) for name in firsts}
    by_sentence = {name: np.zeros(len(owners)) for name in stacked}
    # Stage two sees only what stage one said of issues that it had not learned from.
    for train, rows in rounds(labels, INNER_FOLDS)[0 if stacked else -1 :]:
        words = Words(texts.prose[train])
        inside = np.isin(owners, rows)
        learned, asked, asked_sentences = map(words, (texts.prose[train], texts.prose[rows], sentence_counts[inside]))
        for name in stacked if known[rows[0]] else firsts:
            learner = fit_learner(name, learned, labels[train])
            whole[name][rows] = bug_probability(learner, asked)
            if name in stacked:
                by_sentence[name][inside] = bug_probability(learner, asked_sentences)
    yield from ((name, whole[name][~known]) for name in firsts if name in wanted)

    record = reporter_features(texts.corpus.issues, labels) if stacked else np.zeros(0)
    for first in stacked:
        text_odds = logit(whole[first].clip(_SURE, 1 - _SURE))
        features = np.column_stack([text_odds, perplexity_features(owners, by_sentence[first], len(labels)), record])
        features = StandardScaler().fit(features[known]).transform(features)
        for second in LEARNERS:
            if f"{first}+{second}" in wanted:
                learner = fit_learner(second, features[known], labels[known])
                yield f"{first}+{second}", bug_probability(learner, features[~known])
