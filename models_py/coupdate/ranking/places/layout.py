"""Features of where a candidate lies: its shape, its past, its definition, and the edits around it."""

import numpy as np
from numpy.typing import NDArray

from coupdate.learning.network import Floats
from coupdate.ranking.places.clues import COLUMNS, KINDS, defined
from coupdate.ranking.places.hits import Columns, Hits
from coupdate.ranking.places.lines import NEAR, Positions, Shape

_DEFINED_KINDS = (
    "gone",
    "fresh",
    "kept",
    "called",
    "context",
    "routine",
    "changed_definition",
    "asked",
    "next_definition",
)
_WIDE_KINDS = (
    "gone",
    "fresh",
    "kept",
    "routine",
    "changed_definition",
    "pair_added",
    "pair_context",
    "about_word",
    "new_word",
    "edit_word",
    "routine_word",
    "same_update",
)


def of_lines(
    hits: Hits,
    line: Positions,
    head: Positions,
    file: Positions,
    shapes: NDArray[np.uint8],
    churn: Floats,
    marks: Positions,
) -> Columns:
    first, last = hits.starts[file], hits.starts[file + 1] - 1
    window = np.clip(line[:, None] + np.arange(-NEAR, NEAR + 1), first[:, None], last[:, None])
    columns: Columns = {}
    for shape in Shape:
        is_so = (shapes[window] & int(shape)) > 0
        columns |= {f"is_{shape.name}".lower(): is_so[:, NEAR], f"share_{shape.name}".lower(): is_so.mean(axis=1)}
    in_file = np.add.reduceat(churn, hits.starts[:-1])[file]
    near = churn[window].sum(axis=1)
    for at in range(churn.shape[1]):
        columns[f"recent:{at}_near"] = np.log1p(near[:, at])
        columns[f"recent:{at}_most"] = np.log1p(churn[window, at].max(axis=1))
        columns[f"recent:{at}_share"] = np.sqrt(near[:, at] / (in_file[:, at] + 1))
        columns[f"file_churn_{at}"] = np.log1p(in_file[:, at])
    above, below = _distances(hits, line, marks)
    # Sites in training lie twice `NEAR` apart, which says nothing about a user's lines.
    return columns | {
        "beside:above": 20 / np.maximum(above, 20),
        "beside:below": 20 / np.maximum(below, 20),
        "beside:far": np.log(9999 / np.clip(np.minimum(above, below), 20, 9999)),
        "beside:same_head": (head >= 0) & (line - above >= head),
        "from_top": np.log1p(line - first),
        "from_end": np.log1p(last - line),
        "position": (line - first) / (last - first + 1),
        "from_head": np.log1p(np.where(head < 0, 0, line - head)),
        "file_lines": np.log1p(last - first),
    }


def of_definitions(
    hits: Hits, line: Positions, head: Positions, file: Positions, shapes: NDArray[np.uint8], marks: Positions
) -> Columns:
    """Of the definition or section around each candidate: its name, its extent, and the clues anywhere in it."""
    own = [
        (hits.texts[at].lines, one) for at, one in zip(file.tolist(), (line - hits.starts[file]).tolist(), strict=True)
    ]
    start = hits.starts[file]
    end, outer, indent = np.array([(lines.ends[at], lines.outer_heads[at], lines.indent[at]) for lines, at in own]).T
    end, first = end + start, np.maximum(head, start)
    named = np.zeros((len(line), len(KINDS)), np.float32)
    for row in np.flatnonzero(np.isin(head, hits.line)).tolist():
        for name in defined(own[row][0].stripped[head[row] - start[row]][:200]):
            if (at := hits.number.get(("name", name))) is not None:
                named[row] = hits.strength[at] * hits.rarity[at] ** 0.5
    columns: Columns = {f"{kind}:defines": named[:, COLUMNS[kind]] for kind in _DEFINED_KINDS}
    rare = (hits.strength * hits.rarity[:, None])[:, [COLUMNS[kind] for kind in _WIDE_KINDS]]
    total = np.zeros((len(hits.line) + 1, len(_WIDE_KINDS)))
    np.cumsum(rare[hits.clue], axis=0, out=total[1:])
    wide = np.maximum(line - 4 * NEAR, start), np.minimum(line + 4 * NEAR, hits.starts[file + 1])
    for where, (low, high) in {"body": (first, end), "wide": wide}.items():
        sums = total[np.searchsorted(hits.line, high)] - total[np.searchsorted(hits.line, low)]
        sums = np.log1p(4 * np.maximum(sums, 0) * np.sqrt(40 / np.maximum(high - low, 40))[:, None])
        columns |= {f"{kind}:{where}": at for kind, at in zip(_WIDE_KINDS, sums.T, strict=True)}
    above, below = _distances(hits, line, marks)
    heads = np.flatnonzero(shapes & int(Shape.HEAD))
    between = [
        abs(np.searchsorted(heads, line + by, "right") - np.searchsorted(heads, line, "right"))
        for by in (-above, below)
    ]
    return columns | {
        "to_end": np.log1p(end - line),
        "body_lines": np.log1p(end - first),
        "indent": np.log1p(indent),
        "beside:same_body": line + below < end,
        "beside:same_outer": (outer >= 0) & (line - above >= outer + start),
        "beside:heads_above": (above < 9999) / (1 + between[0]),
        "beside:heads_below": (below < 9999) / (1 + between[1]),
        "beside:edits": np.log1p(
            np.searchsorted(marks, np.minimum(line + 100, hits.starts[file + 1]))
            - np.searchsorted(marks, np.maximum(line - 100, start))
        ),
        "beside:between": (above < 9999) & (below < 9999),
    }


def _distances(hits: Hits, lines: Positions, marks: Positions) -> tuple[Positions, Positions]:
    """How far above and below the nearest edit in the same file lies; 9999 without one."""
    file, around = hits.files(lines), np.concatenate([[-1], marks, hits.starts[-1:]])
    at = np.searchsorted(marks, lines)
    above = np.where(around[at] >= hits.starts[file], lines - around[at], 9999)
    return above, np.where(around[at + 1] < hits.starts[file + 1], around[at + 1] - lines, 9999)
