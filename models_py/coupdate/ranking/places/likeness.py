"""Features of what a candidate has in common with the question."""

from typing import Any

import numpy as np

from coupdate.learning.network import Floats
from coupdate.ranking.places.clues import COLUMNS, KINDS, PULLS, SIDES, is_compound
from coupdate.ranking.places.hits import Columns, Hits
from coupdate.ranking.places.lines import NEAR, Positions


def of_clues(hits: Hits, line: Positions, head: Positions, file: Positions) -> Columns:
    """For each kind of clue, how much of it is on the line, near it, at the head of its definition and in its file."""
    own, at_head = hits.within(line, line), hits.within(head, head)
    near = hits.within(np.maximum(line - NEAR, hits.starts[file]), np.minimum(line + NEAR, hits.starts[file + 1] - 1))
    rare = hits.strength * hits.rarity[:, None]
    telling = hits.strength * np.log(2000 * hits.rarity**2)[:, None] / 20  # several common clues can say as much
    in_few_files = hits.strength / (hits.counts > 0).sum(axis=0, dtype=np.float32)[:, None]
    share = 1 / np.maximum(hits.counts, 1)
    sums = {
        "own": own @ rare,
        "many": own @ telling,
        "near": near @ rare,
        "only": (near * share[file]) @ hits.strength / 2,  # near it, and hardly elsewhere in its file
        "head": at_head @ (rare + in_few_files / 4),
        "file": (np.log1p(hits.counts) @ in_few_files)[file] / 2,
    }
    columns = {f"{kind}:near_share": at for kind, at in zip(KINDS, _share(sums["near"]).T, strict=True)}
    for where, values in sums.items():
        columns |= {f"{kind}:{where}": at for kind, at in zip(KINDS, np.log1p(4 * values).T, strict=True)}
    is_name = np.array([family == "name" and is_compound(text) for family, text in hits.keys], bool)
    last = own @ (hits.strength * (hits.rarity**4 * is_name)[:, None])  # on hardly any other line
    for kind in ("gone", "replaced", "fresh", "changed_definition", "routine"):
        columns[f"{kind}:last"] = np.minimum(last[:, COLUMNS[kind]], 2)
    orphans = np.zeros_like(hits.counts)  # an edit of this file has removed the name, and one line still has it
    for path in hits.clues.dropped.keys() & hits.file_of.keys():
        numbers = [at for name in hits.clues.dropped[path] if (at := hits.number.get(("name", name))) is not None]
        orphans[hits.file_of[path], numbers] = hits.counts[hits.file_of[path], numbers] == 1
    columns["gone:orphan"] = np.minimum((own * orphans[file]) @ hits.strength[:, COLUMNS["gone"]], 2)
    everything = sum(np.log1p(4 * sums[where]) @ PULLS for where in ("own", "near", "head"))
    in_file = np.zeros(len(hits.texts))
    np.maximum.at(in_file, file, everything)
    columns |= {"all_share": _share(everything), "all_share_of_file": everything / (in_file[file] + 1e-3)}
    # One file's candidates compete for the same few edits.
    for name, scores in {"all": everything, "near": np.log1p(4 * sums["near"]) @ PULLS}.items():
        odds = np.exp(scores - scores.max(), dtype=np.float64)
        columns[f"{name}_odds_in_file"] = np.log(odds / np.bincount(file, odds)[file] + 1e-3)
        columns[f"{name}_rank_in_file"] = np.log1p(((scores > scores[:, None]) & (file == file[:, None])).sum(axis=1))
    columns["file_candidates"] = np.log(np.bincount(file)[file])
    close = hits.within(np.maximum(line - 3, hits.starts[file]), np.minimum(line + 3, hits.starts[file + 1] - 1))
    erased = np.array([hits.clues.erased[text] if family == "name" else 0 for family, text in hits.keys], np.float32)
    done = hits.strength[:, COLUMNS["gone"]] > 0
    done = done * erased / (erased + hits.rarity**-2)  # the share of its lines from which the change has removed it
    columns["gone:done"] = (own[:, done > 0] * done[done > 0]).max(axis=1, initial=0)
    columns["gone:done_name"] = (own[:, done > 0] * (done * is_name)[done > 0]).max(axis=1, initial=0)
    return columns | _of_likeness(hits, own, line, file) | _of_runs(hits, own, close, near)


def _of_likeness(hits: Hits, own: Floats, line: Positions, file: Positions) -> Columns:
    """How much of the line is made of what the removed lines were made of, and of what the added ones are."""
    names = np.array(
        [hits.texts[at].lines.name_counts[one] for at, one in zip(file, line - hits.starts[file], strict=True)]
    )
    columns = {"names_on_line": np.log1p(names)}
    for kinds in (("kept", "gone", "fewer"), ("pair_kept", "pair_gone"), ("fresh",), ("pair_added",)):
        is_clue = hits.strength[:, [COLUMNS[kind] for kind in kinds]].any(axis=1)
        columns[f"{kinds[0]}:likeness"] = own @ is_clue.astype(np.float32) / (names + 1)
    return columns


def _of_runs(hits: Hits, own: Floats, close: Floats, near: Floats) -> Columns:
    """How much of one single run of edits is on, close to or near the line. Sums over a large change hide that."""
    runs = 1 + max((run for run, *_ in hits.clues.of_runs), default=0)
    held = np.zeros((len(hits.keys), len(SIDES), runs), np.float32)
    unseen = np.zeros((len(SIDES), runs), np.float32)
    for run, side, family, texts in hits.clues.of_runs:
        numbers = [at for text in texts if (at := hits.number.get((family, text))) is not None]
        held[numbers, side, run] = 1
        unseen[side, run] += len(texts) - len(numbers)
    held *= np.sqrt(hits.rarity)[:, None, None]
    whole = held.sum(axis=0) + 0.7 * unseen + 0.5
    used = np.flatnonzero(held.any(axis=(1, 2)))
    flat = held[used].reshape(len(used), len(SIDES) * runs)
    columns: Columns = {}
    for where, clues in {"own": own, "close": close, "near": near}.items():
        found = (clues[:, used] @ flat).reshape(len(clues), len(SIDES), runs)
        removed, added, context = np.moveaxis(found / whole, 1, 0)
        shares = {
            "pair_gone:run": removed,
            "pair_added:run": added,
            "pair_context:run": context,
            "line_removed:run": np.sqrt(removed * context),  # the same edit, in the same surroundings
            "line_context:run": context * (1 - added) ** 2,  # the same surroundings, which lack what it adds
            "gone:run": np.maximum(removed - added, 0),
        }
        for name, share in shares.items():
            best = share.max(axis=1)
            columns |= {f"{name}_{where}": best, f"{name}_{where}_share": best / (best.max() + 0.05)}
    return columns


def _share(values: Any) -> Any:
    return values / (values.max(axis=0) + 0.02)
