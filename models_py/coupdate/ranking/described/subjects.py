"""Ranks the files for a description of one line, such as a commit's subject."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from coupdate.ranking.answering.answer import Answerer, Ranking
from coupdate.ranking.described.locator import file_probabilities
from coupdate.ranking.described.matches import Doubles
from coupdate.ranking.described.study import Studies
from coupdate.ranking.places.pointers import Read


def rank_subjects(answerer: Answerer, subjects: Sequence[str], read: Read) -> tuple[Ranking, Doubles]:
    """The file ranker's answer, and a better probability for each of its rows.

    The ranker has learned the repository's subjects, while the weights for issues see each routine. Each gets half a
    say in the order of the source files. These only swap probabilities, since issues seldom lead to other files.
    """
    studies = Studies(answerer, subjects)
    probability = studies.ranking.probability.copy()
    is_source = studies.ranking.features["role_source"] + studies.ranking.features["role_header"] > 0
    for study in studies.each(read):
        is_moved = study.of_ranker(is_source) > 0
        if len(rows := study.rows[is_moved]):
            blend = np.sqrt(probability[rows] * file_probabilities(study)[is_moved])
            probability[rows[np.argsort(-blend, kind="stable")]] = np.sort(probability[rows])[::-1]
    return studies.ranking, probability


def best_for_subjects(answerer: Answerer, subjects: Sequence[str], read: Read, top: int) -> Ranking:
    ranking, probability = rank_subjects(answerer, subjects, read)
    rows = np.lexsort((-probability, ranking.features.question_id))
    return replace(ranking, probability=probability).take(rows[ranking.features.places(probability)[rows] < top])
