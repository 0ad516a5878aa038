"""Describes the passages of a study's files to the model, which says where in a file the change would be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from coupdate.ranking.described.features import Columns
from coupdate.ranking.described.matches import COLUMN, PULLS
from coupdate.ranking.described.study import Study
from coupdate.ranking.places.lines import NEAR, Positions, Shape, ranges

_LINES = 12  # a routine is cut into passages of at most so many


class Passages(NamedTuple):
    file: Positions  # of each; a file's passages are together
    line: Positions  # the one to show, as `matches` numbers it
    columns: Columns


def of_passages(study: Study, files: Sequence[int]) -> Passages:
    """A passage's features are the same whichever other files are asked for. Most are a share of its file's best."""
    matches, pointed = study.matches, study.pointed.strength
    routines = np.flatnonzero(np.isin(matches.file, files))
    counts = -(-matches.sizes[routines] // _LINES)
    routine, number = np.repeat(routines, counts), ranges(np.zeros_like(counts), counts)
    file, first = matches.file[routine], matches.first[routine] + number * _LINES
    end = np.minimum(first + _LINES, (matches.first + matches.sizes)[routine])

    shapes, churn = np.zeros(matches.starts[-1], np.uint8), np.zeros(matches.starts[-1])
    for at in files:
        text, own = matches.texts[at], slice(*matches.starts[at : at + 2])
        shapes[own], churn[own] = text.lines.shapes, text.churn[:, 1:].sum(axis=1)
    is_code = ~matches.is_prose & (shapes & int(Shape.BLANK | Shape.CLOSE) == 0)
    pull = matches.of_lines(matches.worth @ PULLS) * np.where(is_code, 1, 0.5) + 0.05 * is_code
    pull += 100 * pointed["traceback"] + 50 * pointed["literal"] + 10 * pointed["member"]
    line = first + pull[np.minimum(first[:, None] + np.arange(_LINES), end[:, None] - 1)].argmax(axis=1)
    top, bottom = matches.starts[file], matches.starts[file + 1]
    window = np.clip(line[:, None] + np.arange(-NEAR, NEAR + 1), top[:, None], bottom[:, None] - 1)

    near = matches.of_stretches(window[:, 0], window[:, -1] + 1)
    found = {"near": near @ PULLS, "near_phrase": near[:, COLUMN["phrase"]], "churn": churn[window].mean(axis=1)}
    parts = {"body": matches.of_routines, "head": matches.of_heads, "owner": matches.of_owners, "named": matches.named}
    found |= {name: values[routine] @ PULLS for name, values in parts.items()}
    found |= {f"title_in_{where}": matches.title_shares[where][routine] for where in ("heads", "body")}
    for way, strength in pointed.items():
        found[f"{way}_near"] = strength[window].max(axis=1)
        found[f"{way}_routine"] = np.maximum.reduceat(strength, matches.first)[routine]

    firsts = np.flatnonzero(np.diff(file, prepend=-1))
    best = {name: np.maximum.reduceat(values, firsts) for name, values in found.items()}
    columns = {
        name: values / (np.repeat(best[name], np.diff(firsts, append=len(file))) + 0.1)
        for name, values in found.items()
    }
    code_before = np.cumsum(is_code)
    columns |= {f"{way}:line": pointed[way][line] for way in ("traceback", "literal")}
    columns |= {
        "is_code": is_code[line],
        "code_near": is_code[window].mean(axis=1),
        "imports_near": (shapes[window] & int(Shape.IMPORT) > 0).mean(axis=1),
        "code_above": np.log1p(code_before[line] - code_before[matches.first[routine]]),
        "routine_code": np.log1p(np.add.reduceat(is_code.astype(np.intp), matches.first)[routine]),
        "from_top": np.log1p(line - top),
        "from_end": np.log1p(bottom - line),
    }
    return Passages(file, line, columns)
