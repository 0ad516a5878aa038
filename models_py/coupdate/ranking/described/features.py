"""Describes a study's candidate files to the model. Training and answering both come through here."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coupdate.ranking.described.clues import NAME_KINDS, stem_of
from coupdate.ranking.described.leads import module_of
from coupdate.ranking.described.matches import COLUMN, SOURCE, Doubles
from coupdate.ranking.described.study import Study

Columns = dict[str, NDArray[Any]]


def of_files(study: Study) -> Columns:
    """A feature's name starts with its kind of evidence. All but the ranker's lie from 0 to 1."""
    size, matches, features = len(study.paths), study.matches, study.ranking.features
    probability = study.of_ranker(study.ranking.probability) + 1e-3
    compared = _of_definitions(study) | _of_names(study) | _of_texts(study)
    compared |= {f"around:{name}": study.of_ranker(values) for name, values in study.surroundings.items()}
    compared |= {"kind:size": study.of_ranker(features["file_tokens"])}
    columns = {name: values / (values.max(initial=0) + 0.1) for name, values in compared.items()} | _of_leads(study)
    for way, strength in study.pointed.strength.items():
        columns[f"{way}:line"] = np.maximum.reduceat(strength, matches.starts[:-1])
    columns["kind:other"] = np.array([text.role not in (*SOURCE, "test", "changelog") for text in matches.texts])
    columns = {name: np.pad(values, (0, size - len(values))) for name, values in columns.items()}
    columns |= {f"kind:{role}": study.of_ranker(features[f"role_{role}"]) for role in ("test", "changelog")}
    # The evidence is weighed for source code that was read. Of any other file the ranker knows more.
    is_aside = np.array([text.role not in SOURCE for text in matches.texts] + [True] * (size - len(matches.texts)))
    columns |= {"ranker": np.log(probability), "kind:ranker": np.log(probability) * is_aside}
    return columns | {"kind:unread": np.arange(size) >= len(matches.texts)}


def _of_leads(study: Study) -> Columns:
    stops, cited = [study.leads.stops.get(path, []) for path in study.paths], study.leads.cited
    columns = {
        "traceback:near": [max((stop.strength for stop in own), default=0) for own in stops],
        "traceback:innermost": [max((stop.fit for stop in own if not stop.depth), default=0) for own in stops],
        "traceback:frames": [min(sum(stop.fit for stop in own) / 4, 1) for own in stops],
        "cited": [cited[path].fit if path in cited else 0 for path in study.paths],
    }
    return {name: np.array(values, np.float64) for name, values in columns.items()}


def _of_definitions(study: Study) -> Columns:
    columns = {f"defines:{kind}": np.zeros(len(study.paths)) for kind in (*NAME_KINDS, "loose")}
    for at, path in enumerate(study.paths):
        for use, weights in study.leads.uses.get(path, ()):
            for kind, weight in weights.items():
                columns[f"defines:{kind}"][at] += weight * use.strength
    return columns


def _of_names(study: Study) -> Columns:
    """How much of a file's name is made of the description's words, even if it joins them, as `docfields` does."""
    matches, stems, columns = study.matches, [stem_of(module_of(path)) for path in study.paths], {}
    for kind in ("prose_word", "code_word"):
        roots = [matches.keys[at][1].decode() for at in np.flatnonzero(matches.weight[:, COLUMN[kind]]).tolist()]
        roots = sorted((root for root in roots if len(root) > 3), key=len, reverse=True)
        # A root is cut off after five letters, so its word may go on.
        pattern = re.compile("|".join(root + ".?.?" * (len(root) > 4) + "s?" for root in roots))
        shares = (sum(map(len, pattern.findall(stem))) / max(len(stem), 4) for stem in stems)
        columns[f"file_name:{kind}"] = np.fromiter(shares, np.float64)
    return columns


def _of_texts(study: Study) -> dict[str, Doubles]:
    """For the files that were read: of the best routine, of the best few together, and of the whole text."""
    matches = study.matches
    of_routines = {
        "routine:plain": matches.plain,
        "routine:phrase": matches.of_routines[:, COLUMN["phrase"]],
        "routine:head": matches.of_heads[:, COLUMN["prose_word"]],
        "routine:title": matches.title_shares["heads"],
        "file_name:path": matches.title_shares["path"],
    }
    columns = {name: np.maximum.reduceat(values, matches.first_routines) for name, values in of_routines.items()}
    columns["routine:several"] = np.add.reduceat(matches.plain**4, matches.first_routines) ** 0.25
    kinds = ("prose_name", "code_name", "title_phrase")
    return columns | {f"text:{kind}": matches.of_files[:, COLUMN[kind]] for kind in kinds}
