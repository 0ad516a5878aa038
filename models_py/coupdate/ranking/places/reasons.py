"""Says why a line is shown: the evidence without which the model's score would fall most."""

from collections.abc import Mapping

import numpy as np

from coupdate.learning.network import Floats
from coupdate.ranking.answering.results import Evidence
from coupdate.ranking.answering.wording import LEAST_FALL, MOST_REASONS, WEAK, Reason, short_id
from coupdate.ranking.places.clues import KINDS
from coupdate.ranking.places.features import Candidates
from coupdate.ranking.places.lines import NEAR, Positions, Shape
from coupdate.ranking.places.model import LineModel
from coupdate.ranking.places.quoting import Quote, quotes
from coupdate.ranking.places.texts import Text

_GROUPS = (*KINDS, "recent", "beside", "import", "file")  # a feature's name starts with its group's, and a colon
_FILE_SCORES = ("file_probability", "file_logit", "file_rank", "file_alarm")
_OF_WHOLE_FILES = ("changed_together", "similar_update", "named_alike")
_TOP_OF_CHANGELOG = 20  # lines


def explain(
    model: LineModel, found: Candidates, rows: Positions, of_files: Mapping[str, list[Reason]]
) -> list[list[Reason]]:
    """For each row, strongest first. `of_files` has the file ranker's reasons for each of its files."""
    groups = [
        "file" if name in _FILE_SCORES else "" if name.endswith(":file") else name.partition(":")[0]
        for name in found.names
    ]
    is_taken = np.array(groups) == np.array(_GROUPS)[:, None]
    # Without a clue its features are 0. Without the file ranker's opinion, a file is like any other.
    nothing = np.where(np.isin(found.names, _FILE_SCORES), model.mean, 0).astype(np.float32)
    values = found.values[rows]
    row, group = np.nonzero((values != nothing).astype(np.float32) @ is_taken.T.astype(np.float32))  # most have none
    falls = np.zeros((len(rows), len(_GROUPS)), np.float32)
    falls[row, group] = model.logits(values)[row] - model.logits(np.where(is_taken[group], nothing, values[row]))
    return [_strongest(found, one, own, of_files) for one, own in zip(rows, falls, strict=True)]


def _strongest(found: Candidates, row: int, falls: Floats, of_files: Mapping[str, list[Reason]]) -> list[Reason]:
    told: list[Quote] = []
    for at in np.argsort(-falls[:-1], kind="stable").tolist():
        if len(told) == MOST_REASONS or falls[at] < (LEAST_FALL if told else LEAST_FALL / 5):
            break
        if (group := _GROUPS[at]) in KINDS:
            quote = next(quotes(found, row, group), None)
        else:
            quote = Quote(reason) if (reason := _habit(found, row, group)) else None
        if quote and not any(quote.repeats(other) for other in told):
            told.append(quote)
    reasons = [quote.reason for quote in told]
    # The file's reason is the same for all its lines, so it stands only by one that has little to say for itself.
    has_clue = any(one.evidence.kind in KINDS for one in reasons)
    is_needed = not has_clue or (len(told) == 1 and falls[-1] >= LEAST_FALL)
    of_file = _of_file(found, row, of_files) if is_needed else None
    if of_file and all(of_file.evidence.kind != one.evidence.kind for one in reasons):
        reasons = [*reasons, of_file] if has_clue else [of_file, *reasons][:MOST_REASONS]
    return reasons or [_last_resort(found, row)]


def _of_file(found: Candidates, row: int, of_files: Mapping[str, list[Reason]]) -> Reason | None:
    """What points to another of the file's lines is no reason for this one."""
    text, line = found.place(row)
    if not (reason := next((one for one in of_files.get(text.path, ()) if one.evidence.kind in _OF_WHOLE_FILES), None)):
        return None
    start = f"{part}, and the file" if (part := _part_of_file(text, line)) else "its file"
    return Reason(f"{start} {reason.sentence}", reason.evidence)


def _part_of_file(text: Text, line: int) -> str | None:
    """Some parts of a file change with almost any addition to it."""
    if text.role == "changelog":
        return "is where new entries go" if line <= _TOP_OF_CHANGELOG else None
    if text.role != "doc" and text.lines.shapes[line - 1] & int(Shape.IMPORT):
        return "is among the imports"
    return "is at the end, where additions often go" if text.lines.is_filler[line:].all() else None


def _last_resort(found: Candidates, row: int) -> Reason:
    text, line = found.place(row)
    if edit := _nearest_edit(found, row):
        sentence = f"is {abs(edit - line)} lines from the change at line {edit}"
        return Reason(sentence, Evidence("beside", None, text.path, edit))
    return _habit(found, row, "recent") or WEAK


def _nearest_edit(found: Candidates, row: int) -> int | None:
    text, line = found.place(row)
    edits = [spot.lines.start + 1 for spot in found.hits.spots if spot.path == text.path and spot.lines is not None]
    return min(edits, key=lambda edit: abs(edit - line), default=None)


def _habit(found: Candidates, row: int, group: str) -> Reason | None:
    (text, line), hits = found.place(row), found.hits
    if group == "recent":
        lines, updates, _ = text.touches
        if not len(near := np.unique(updates[abs(lines - line + 1) <= NEAR])):
            return None
        commit, often = text.past.update_ids[near[-1]], f"{len(near)} updates, last " * (len(near) > 1)
        sentence = f"was lately edited in {often}{'in ' * bool(often)}{short_id(commit)}"
        return Reason(sentence, Evidence("recent", commit=commit))
    if group == "import":
        lacked = sorted(name for name in hits.clues.qualifiers[text.path] if hits.lacks(name, found.file[row]))
        if not (lacked and (text.lines.shapes[max(line - 1 - NEAR, 0) : line + NEAR] & int(Shape.IMPORT)).any()):
            return None
        name = lacked[0].decode(errors="replace")
        uses = (at + 1 for at, one in enumerate(text.lines.texts) if lacked[0] in one)
        sentence = f"may need an import for `{name}`, which only the change uses in this file"
        return Reason(sentence, Evidence("import", name, text.path, next(uses, None)))
    edit, heads = _nearest_edit(found, row), text.lines.heads
    if not edit or heads[line - 1] < 0 or heads[line - 1] != heads[min(edit, len(heads)) - 1]:
        return None
    part = "section" if text.role in ("doc", "changelog") else "definition"
    return Reason(f"is in the same {part} as the change at line {edit}", Evidence("beside", None, text.path, edit))
