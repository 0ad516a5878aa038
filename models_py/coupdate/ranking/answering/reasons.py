"""Says why a file is shown: the evidence without which the ranker's score would fall most."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats
from coupdate.ranking.answering import proofs
from coupdate.ranking.answering.proofs import Case
from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.wording import LEAST_FALL, MOST_REASONS, WEAK, Reason
from coupdate.ranking.features import Evidence, Features
from coupdate.ranking.model import Model, input_names, mean_logit
from coupdate.ranking.places.pointers import Read
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

# How the names of some features start, and what proves them. A feature belongs to the first entry that fits.
_GROUPS: dict[tuple[str, ...], Callable[[Case], Reason | None]] = {
    ("history_", "pair_", "stint_"): proofs.changed_together,
    ("about_past_updates", "about_past_nearest", "edit_past_updates", "edit_past_nearest"): proofs.similar_update,
    ("twin_",): proofs.same_line,
    ("path_same_name", "path_same_stem", "path_name_", "path_sibling", "name_words_"): proofs.namesake,
    ("source_includes_", "source_included_", "source_names_"): proofs.import_line,
    ("source_",): proofs.shared_name,
    ("about_words_", "about_spells_", "about_edited_words"): proofs.described_word,
    ("edit_", "novel_", "missing_", "about_names", "about_defines", "about_edited_names"): proofs.edited_name,
}
_UNPROVEN = ("edit_past_words", "edit_past_best_word")  # sums over many updates, of which none can be cited
_PROOFS = [*_GROUPS.values()]
_FEATURES_OF_PROOFS = ("edit_rarest", "path_same_folder", "path_same_name", "role_changelog", "role_doc")

# Each large table is cut down to the rows that are cited before it is joined.
_FACTS = """
with shown as (
    select unnest(from_json($rows, '[{"at": "int", "question_id": "int", "file_id": "int",
        "why_given": "int", "why_name": "int", "why_link": "int", "why_update": "int"}]'), recursive := true)
),
cited as (select unnest([why_name, why_link]) as name_id, file_id from shown),
names as (
    select name_id, file_id, term, defines
    from (from py_name_files semi join cited using (name_id, file_id)) join py_names using (name_id)
),
pairs as (from py_partners where as_of = $as_of and (file_id, partner_id) in (select why_given, file_id from shown)),
updates as (
    select update_seq, update_id, coalesce(left(subject, 100), '') as subject from py_updates
    where update_seq in (select why_update from shown union all select last_update_seq from pairs)
),
activity as (from py_file_activity where as_of = $as_of),
edited as (
    select
        question_id, term, sum(added) as added, sum(removed) as removed, bool_or(in_heading) as in_heading,
        max_by(path, (was_declared, removed, added, in_heading, path)) as path
    from question_terms group by all
)
select
    pairs.updates as together, given.updates as given_updates, last.update_id as last_id, own.updates as updates,
    names.term as name, names.defines as defines_name,
    edited.added, edited.removed, edited.in_heading, edited.path as edited_path,
    links.term as link, links.defines as defines_link, alike.update_id as alike_id, alike.subject as alike_subject
from shown
left join pairs on why_given = pairs.file_id and shown.file_id = partner_id
left join activity as given on why_given = given.file_id
left join activity as own on shown.file_id = own.file_id
left join updates as last on last_update_seq = last.update_seq
left join updates as alike on why_update = alike.update_seq
left join names on why_name = names.name_id and shown.file_id = names.file_id
left join names as links on why_link = links.name_id and shown.file_id = links.file_id
left join edited on shown.question_id = edited.question_id and names.term = edited.term
order by shown.at
"""

_GIVEN = "select file_id, path from py_indexed_files semi join question_files using (path) where as_of = ?"


def falls(model: Model, inputs: Floats) -> Floats:
    """For each row and group of features, how much lower the logit is if the file has none of that evidence."""
    nothing, whole = -model.mean / model.scale, mean_logit(model.rankers, inputs)
    fallen = np.zeros((len(inputs), len(_GROUPS)), np.float32)
    for group, columns in enumerate(_columns(model.names)):
        if len(rows := np.flatnonzero((abs(inputs[:, columns] - nothing[columns]) > 1e-4).any(axis=1))):
            fallen[rows, group] = whole[rows] - mean_logit(model.rankers, np.where(columns, nothing, inputs[rows]))
    return fallen


@cache
def _columns(names: tuple[str, ...]) -> NDArray[np.bool_]:
    """For each group, which of the ranker's inputs belong to it."""
    fits = np.array([[name.startswith(starts) for name in input_names(names)] for starts in _GROUPS])
    fits &= [not name.startswith(_UNPROVEN) for name in input_names(names)]
    first: NDArray[np.bool_] = fits & (fits.cumsum(axis=0) == 1)
    return first


def explain(
    con: Connection,
    as_of: int,
    questions: Sequence[Question],
    shown: Features,
    evidence: Evidence,
    fallen: Floats,
    read: Read,
) -> list[list[Reason]]:
    """The reasons for each row, strongest first. The questions must still be staged."""
    rows = _rows({"at": np.arange(len(shown)), "question_id": shown.question_id, "file_id": shown.file_id, **evidence})
    facts = database.rows(con, _FACTS, {"rows": msgspec.json.encode(rows).decode(), "as_of": as_of})
    paths = dict(con.execute(_GIVEN, [as_of]).fetchall())
    importers = (paths[row["why_includer"]] for row in rows if row["why_includer"] in paths)
    texts = read([*dict.fromkeys([*evidence["why_path"].tolist(), *importers])])
    features = _rows({name: shown[name] for name in _FEATURES_OF_PROOFS})
    spoken = [*map(proofs.spoken_in, questions)]
    return [
        _strongest(
            Case(questions[row["question_id"]], spoken[row["question_id"]], row | known | values, paths, texts), own
        )
        for row, known, values, own in zip(rows, facts, features, fallen.tolist(), strict=True)
    ]


def _strongest(case: Case, fallen: list[float]) -> list[Reason]:
    """A file that no evidence lifts by much still gets one reason, since some evidence made it a candidate."""
    told: list[Reason] = []
    for fall, group in sorted(zip(fallen, range(len(fallen)), strict=True), reverse=True):
        if len(told) == MOST_REASONS or (told and fall < LEAST_FALL):
            break
        if (reason := _PROOFS[group](case)) and not any(map(reason.repeats, told)):
            told.append(reason)
    return told or [proofs.background(case) or WEAK]


def _rows(columns: Evidence) -> list[dict[str, Any]]:
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in values]
