"""Describes the lines that the model gets to see. Training and answering both come through here."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from coupdate.learning.network import Floats
from coupdate.ranking.answering.question import Question
from coupdate.ranking.places import focus
from coupdate.ranking.places.choosing import choose, edit_marks
from coupdate.ranking.places.clues import PROSE, Clues, is_compound
from coupdate.ranking.places.focus import Spot
from coupdate.ranking.places.gaps import GAPS, Gaps
from coupdate.ranking.places.hits import Columns, Hits
from coupdate.ranking.places.layout import of_definitions, of_lines
from coupdate.ranking.places.likeness import of_clues
from coupdate.ranking.places.lines import Positions
from coupdate.ranking.places.past import Past
from coupdate.ranking.places.texts import Text
from coupdate.sources.parsing.languages import extensions

FILES = 30
_FILES_WITHOUT_CLUES = 5  # when only paths are given
_MOST_TOUCHED = 40
_ROLES = ("source", "header", "test", "doc", "changelog", "build", "generated")
_GAP_FEATURES = {gap: f"file_{gap}" for gap in GAPS if gap != "unused_import"} | {"unimported": "import:unimported"}
_LANGUAGES = {
    "imports_names": tuple(extensions(lambda language: language.imports_each_name)),
    "is_typed": tuple(extensions(lambda language: language.rules.checks_types)),
    "has_headers": tuple(extensions(lambda language: language.rules.headers)),
}


class RankedFile(NamedTuple):
    """What the file ranker says."""

    path: str
    probability: float
    alarm: float


@dataclass(frozen=True)
class Candidates:
    hits: Hits
    line: Positions  # among all the files' lines
    head: Positions  # of the definition around it, or -1
    file: Positions
    names: tuple[str, ...]
    values: Floats  # candidate by feature

    def place(self, row: int) -> tuple[Text, int]:
        """The file, and the line from 1."""
        return self.hits.texts[self.file[row]], int(self.line[row] - self.hits.starts[self.file[row]]) + 1


def describe(
    question: Question,
    pointed: Sequence[tuple[str, int]],
    symbols: Sequence[str],
    ranked: Sequence[RankedFile],
    read: Callable[[list[str]], Mapping[str, Text]],
    past: Past,
) -> Candidates | None:
    """None if there is no line to rank. `read` gives those of some paths that hold text."""
    has_clues = bool(question.edits or question.about or pointed)
    changed = [path for edit in question.edits if not edit.is_new for path in (edit.path, edit.old_path)]
    given = list(dict.fromkeys([*(path for path, _ in pointed), *question.files, *changed]))[:_MOST_TOUCHED]
    found = read([*given, *(file.path for file in ranked[: FILES if has_clues else _FILES_WITHOUT_CLUES])])
    spots = list(focus.edited(question, found))
    spots += [focus.pointed_at(found[path], line) for path, line in pointed if path in found]
    if not found:
        return None
    clues = Clues(spots, found)
    clues.add("asked", (symbol.encode(errors="replace") for symbol in symbols))
    clues.name_files(question.given if has_clues else ())  # else no words need an index
    moving = [edit for edit in question.edits if edit.is_new or edit.is_deleted or edit.is_moved]
    clues.name_new_files([edit.old_path for edit in moving], [file.path for file in ranked])
    gaps = Gaps(clues, found)
    if question.about:
        clues.describe(question.about, past)
    unplaced = (found.keys() & question.files) - {spot.path for spot in spots}
    for path in sorted(unplaced):
        clues.whole_file(found[path])
    texts = [text for path, text in found.items() if question.about or path not in unplaced]
    if not texts:
        return None

    hits = Hits(texts, clues, spots)
    files = _of_files(hits, gaps, {file.path: (at, file) for at, file in enumerate(ranked)}, spots)
    shapes, churn = np.concatenate([t.lines.shapes for t in texts]), np.concatenate([t.churn for t in texts])
    marks = edit_marks(hits, spots)
    line = choose(hits, shapes, churn, marks, files["file_probability"])
    if not len(line):
        return None
    file = hits.files(line)
    head = np.array([texts[at].lines.heads[one] for at, one in zip(file, line - hits.starts[file], strict=True)])
    head = np.where(head < 0, -1, head + hits.starts[file])
    columns = of_clues(hits, line, head, file) | of_lines(hits, line, head, file, shapes, churn, marks)
    columns |= of_definitions(hits, line, head, file, shapes, marks)
    columns |= {name: values[file] for name, values in files.items()}
    lacked = np.minimum(columns["import:lacked"] + 2 * columns["import:unimported"], 2)
    columns["import:place"] = lacked * columns["share_import"] ** 0.3
    asked = _of_question(question, hits, gaps, spots, ranked)
    values = np.empty((len(columns) + len(asked), len(line)), np.float32)
    values[: len(columns)], values[len(columns) :] = [*columns.values()], np.array([*asked.values()])[:, None]
    return Candidates(hits, line, head, file, (*columns, *asked), values.T)


def _of_files(hits: Hits, gaps: Gaps, ranked: Mapping[str, tuple[int, RankedFile]], spots: Sequence[Spot]) -> Columns:
    rows, folders = [], {spot.path.rpartition("/")[0] for spot in spots}
    roles = {hits.texts[hits.file_of[spot.path]].role for spot in _placed(spots)}
    no_gaps = dict.fromkeys(_GAP_FEATURES.values(), 0.0)
    for at, text in enumerate(hits.texts):
        own = [spot for spot in spots if spot.path == text.path]
        found: Mapping[str, int] = gaps.found.get(text.path, {})
        rank, file = ranked.get(text.path, (0, None))
        probability = min(max(file.probability, 1e-4), 0.999) if file else 0.5
        row = {
            "file_probability": probability,
            "file_logit": math.log(probability / (1 - probability)),
            "file_rank": math.log1p(rank),
            "file_alarm": min(max(file.alarm, -6), 3) + 6 if file else 0,
            "file_is_given": file is None,
            "file_spots": math.log1p(len(own)),
            "file_added": math.log1p(sum(len(spot.added) for spot in own)),
            "file_removed": math.log1p(sum(len(spot.removed) for spot in own)),
            "import:lacked": math.log1p(sum(hits.lacks(name, at) for name in hits.clues.qualifiers.get(text.path, ()))),
            "file_unused_import": any(hits.lacks(name, at) for name in hits.clues.imported.get(text.path, ())),
            "file_role_touched": text.role in roles,
        }
        row |= no_gaps | {_GAP_FEATURES[gap]: math.log1p(count) for gap, count in found.items() if gap in _GAP_FEATURES}
        row["file_import_unused"] = "unused_import" in found
        row |= {f"file_{trait}": text.path.endswith(endings) for trait, endings in _LANGUAGES.items()}
        row["file_is_beside"] = text.path.rpartition("/")[0] in folders
        rows.append(row | {f"role_{role}": text.role == role for role in _ROLES})
    return dict(zip(rows[0], np.array([[*row.values()] for row in rows], np.float32).T, strict=True))


def _placed(spots: Sequence[Spot]) -> list[Spot]:
    return [spot for spot in spots if spot.lines is not None]


def _of_question(
    question: Question, hits: Hits, gaps: Gaps, spots: Sequence[Spot], ranked: Sequence[RankedFile]
) -> dict[str, float]:
    clues = hits.clues
    new = [(name, kinds) for (_, name), kinds in clues.found.items() if "fresh" in kinds and not clues.erased[name]]
    new = [(name, kinds) for name, kinds in new if hits.lacks(name) and (is_compound(name) or "called" in kinds)]
    roles = {hits.texts[hits.file_of[spot.path]].role for spot in _placed(spots)}
    in_code = [spot for spot in spots if gaps.roles.get(spot.path) in ("source", "header")]
    counts = {
        "files": len(question.given),
        "new_files": sum(edit.is_new for edit in question.edits),
        "spots": len(spots),
        "added": sum(len(spot.added) for spot in spots),
        "removed": sum(len(spot.removed) for spot in spots),
        "undefined": sum("new_definition" not in kinds for _, kinds in new),
        "unused": sum("new_definition" in kinds and clues.written[name] == 1 for name, kinds in new),
        "expected_files": sum(file.probability for file in ranked),
        "code": sum(not PROSE.match(line) for spot in in_code for line in spot.added + spot.removed),
        "rewrites": sum(len(spot.added) == len(spot.removed) for spot in spots),
    }
    counts |= {f"gap_{gap}": sum(found[gap] for found in gaps.found.values()) for gap in GAPS}
    in_tests = [found for path, found in gaps.found.items() if gaps.roles.get(path) == "test"]
    counts["gap_in_tests"] = sum(found[gap] for found in in_tests for gap in found if gap.endswith("nowhere"))
    roles |= set(gaps.roles.values())
    flags = {"about": bool(question.about), "diff": bool(question.edits)} | {role: role in roles for role in _ROLES}
    return {f"asked_{name}": math.log1p(value) for name, value in (counts | flags).items()}
