"""Says why a description leads to a file or to a line, with the line that shows it."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from coupdate.ranking.answering.results import Evidence
from coupdate.ranking.answering.wording import MOST_REASONS, WEAK, Reason, is_compound, is_everyday
from coupdate.ranking.described.clues import roots_of
from coupdate.ranking.described.matches import PULLS
from coupdate.ranking.described.study import Study
from coupdate.ranking.places.features import NEAR
from coupdate.ranking.places.lines import WORD

_LEAST_STRENGTH = 0.3  # of a quoted message or line; a weaker one stands in many places
_MOST_WORDS = 3
_LONGEST_QUOTE = 80


def of_file(study: Study, at: int, from_ranker: Iterable[Reason]) -> list[Reason]:
    """What the description points at comes first, then what the file defines and its best routine, then its past."""
    path, matches, reasons = study.paths[at], study.matches, []
    if at >= len(matches.texts):
        return _chosen([*_cited(study, path), *from_ranker])
    first, end = matches.starts[at : at + 2].tolist()
    routines = np.flatnonzero(matches.file == at)
    reasons += [*_pointed(study, first, end), *_cited(study, path), *_defined(study, path, routines.tolist())]
    if (best := int(routines[matches.plain[routines].argmax()])) >= 0 and matches.plain[
        best
    ] > 0.2 * matches.plain.max():
        reasons += _matched(study, best, matches.first[best], matches.first[best] + matches.sizes[best])
    return _chosen([*reasons, *from_ranker])


def of_line(study: Study, line: int, of_its_file: Iterable[Reason]) -> list[Reason]:
    matches = study.matches
    routine = int(matches.routine_of[line])
    top, bottom = matches.starts[matches.file[routine] : matches.file[routine] + 2].tolist()
    first, end = max(line - NEAR, top), min(line + NEAR + 1, bottom)
    reasons = [
        *_pointed(study, line, line + 1),
        *_pointed(study, matches.first[routine], matches.first[routine] + matches.sizes[routine]),
    ]
    reasons += [*_defined(study, matches.place(line)[0].path, [routine]), *_matched(study, None, first, end)]
    return _chosen(
        reasons
        or [Reason(f"in its file: {sentence}", cited) for sentence, cited in of_its_file if cited.kind != "weak"][:1]
    )


def _chosen(reasons: Iterable[Reason]) -> list[Reason]:
    """One of each kind, and none that cites the line or the name of an earlier one."""
    told: list[Reason] = []
    for reason in reasons:
        if not any(reason.evidence.kind == other.evidence.kind or reason.repeats(other) for other in told):
            told.append(reason)
    return [reason for reason in told if reason != WEAK][:MOST_REASONS] or [WEAK]


def _pointed(study: Study, first: int, end: int) -> Iterator[Reason]:
    pointed = study.pointed
    for way, strength in pointed.strength.items():
        line = first + int(strength[first:end].argmax())
        if strength[line] < (0.01 if way == "traceback" else _LEAST_STRENGTH):
            continue
        (text, number), name = study.matches.place(line), None
        if way == "traceback":
            stop = pointed.stops[line]
            name = study.matches.names[study.matches.routine_of[line]].decode(errors="replace") or None
            verb = (
                "the description cites"
                if stop.frame.is_alone
                else "the traceback passes"
                if stop.depth
                else "the traceback ends at"
            )
            sentence = f"{verb} line {number}" + f", in `{name}`" * bool(name)
        elif way == "literal":
            quote = pointed.literals[line].text
            name = quote[:_LONGEST_QUOTE]
            sentence = f'line {number} has the text "{name}{"…" * (name != quote)}", which the description quotes'
        elif way == "member":
            sentence = f"line {number} defines `{(name := pointed.members[line])}`, which the description names"
        else:
            sentence = f"the description quotes line {number}"
        yield Reason(sentence, Evidence("defines" if way == "member" else way, name, text.path, number))


def _cited(study: Study, path: str) -> Iterator[Reason]:
    frames = [stop.frame.path for stop in study.leads.stops.get(path, ()) if stop.is_sure]
    if (citation := study.leads.cited.get(path)) and citation.fit > 0.5:
        yield Reason(
            f"the description names `{citation.written[-_LONGEST_QUOTE:]}`", Evidence("cited", citation.written, path)
        )
    elif frames:
        yield Reason("the traceback passes through it", Evidence("traceback", None, path))


def _defined(study: Study, path: str, routines: list[int]) -> Iterator[Reason]:
    """The most telling name of the description that one of these routines has."""
    matches = study.matches
    heads = {matches.names[routine].decode(errors="replace"): matches.head[routine] for routine in reversed(routines)}
    uses = sorted(study.leads.uses.get(path, ()), key=lambda one: -one[0].strength * sum(one[1].values()))
    for use, weights in uses:
        if use.defines and use.name in heads and max(weights.values()) >= 0.5 and not is_everyday(use.name):
            number = matches.place(heads[use.name])[1]
            how = "names" if weights.keys() != {"loose"} or not is_compound(use.name) else "speaks of"
            yield Reason(
                f"line {number} defines `{use.name}`, which the description {how}",
                Evidence("defines", use.name, path, number),
            )
            return


def _matched(study: Study, routine: int | None, first: int, end: int) -> Iterator[Reason]:
    """The rarest of the description's names and words in some lines: those of a routine, or those around a place."""
    matches = study.matches
    hits = np.arange(*np.searchsorted(matches.line, [first, end]))
    hits = hits[np.argsort(-(matches.worth @ PULLS)[matches.clue[hits]], kind="stable")][:200]
    words: dict[str, int] = {}
    for hit in hits.tolist():
        (family, clue), (text, number) = matches.keys[matches.clue[hit]], matches.place(matches.line[hit])
        if family == "word":
            clue = next(
                (word for word in WORD.findall(text.lines.stripped[number - 1][:400]) if clue in roots_of(word)), b""
            )
        word = clue.decode(errors="replace") if family in ("name", "word") else ""
        if not (
            is_everyday(word)
            or any(
                re.search(re.escape(word[:5]), other, re.IGNORECASE) or other.lower() in word.lower() for other in words
            )
        ):
            words[word] = number
        if len(words) == _MOST_WORDS:
            break
    if words:
        name = matches.names[routine].decode(errors="replace") if routine is not None else ""
        number = matches.place(matches.head[routine])[1] if name else next(iter(words.values()))
        *others, last = (f"`{word}`" for word in words)
        listed = f"{', '.join(others)} and {last}" if others else last
        where = (
            f"`{name}` at line {number} has"
            if name
            else f"the lines around {'it' if routine is None else f'line {number}'} have"
        )
        yield Reason(
            f"{where} {listed}, from the description", Evidence("description", next(iter(words)), text.path, number)
        )
