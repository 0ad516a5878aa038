"""What speaks for a file besides its own text: its past, its importers, its tests and its folder.

A report names what its writer called, and the fault often lies next to that, in a file that has none of its words.
"""

import numpy as np

from coupdate.ranking.answering.answer import Answerer, Ranking
from coupdate.ranking.described.matches import Doubles
from coupdate.ranking.features import without_slow_optimizers
from coupdate.ranking.scripts import script
from coupdate.warehouse import database

_RANKED = {"position": "int", "question_id": "int", "file_id": "bigint", "probability": "double"}


def surroundings(answerer: Answerer, ranking: Ranking) -> dict[str, Doubles]:
    """A value for each row of the ranking, which must be the last that the `answerer` made."""
    con, features = answerer.con, ranking.features
    columns = np.arange(len(features)), features.question_id, features.file_id, ranking.probability
    database.create_temporary(con, "ranked_files", _RANKED, [column.tolist() for column in columns])
    with without_slow_optimizers(con):
        found = con.execute(script("described_surroundings"), {"as_of": answerer.as_of}).fetchnumpy()
    return {name: np.asarray(values, np.float64) for name, values in found.items()}
