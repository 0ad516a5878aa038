"""Says why a description leads to a file or to a line, with the line that shows it."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from coupdate.ranking.answering.results import LONGEST_TEXT, Evidence
from coupdate.ranking.answering.wording import MOST_REASONS, WEAK, Reason, is_everyday
from coupdate.ranking.described.clues import roots_of
from coupdate.ranking.described.matches import PULLS, SOURCE
from coupdate.ranking.described.study import Study
from coupdate.ranking.places.lines import NEAR, WORD

_LEAST_STRENGTH = 0.3  # of a quoted message or line; a weaker one stands in many places
_LEAST_FRAME = 0.01  # even one that lies far out is a fact
_LEAST_SHARE = 0.2  # of the best routine's score in any file
_MOST_HITS = 200
_MOST_WORDS = 3
_LONGEST_QUOTE = 80


def of_file(study: Study, at: int, from_ranker: Iterable[Reason]) -> list[Reason]:
    """What the description points at comes first, then what the file defines and its best routine, then its past."""
    path, matches = study.paths[at], study.matches
    if at >= len(matches.texts) or matches.texts[at].role == "changelog":  # its lines tell of the past
        return _chosen([*_cited(study, path), *from_ranker])
    routines = np.flatnonzero(matches.file == at)
    reasons = [*_pointed(study, matches.lines_of_file(at)), *_cited(study, path), *_defined(study, path, routines)]
    best = int(routines[matches.plain[routines].argmax()])
    if matches.plain[best] > _LEAST_SHARE * matches.plain.max():
        reasons += _best_routine(study, best)
    return _chosen([*reasons, *from_ranker])


def of_line(study: Study, line: int, of_its_file: Sequence[Reason]) -> list[Reason]:
    matches = study.matches
    routine, path = int(matches.routine_of[line]), matches.place(line)[0].path
    reasons = [*_pointed(study, range(line, line + 1)), *_pointed(study, matches.lines_of(routine))]
    reasons += _defined(study, path, [routine])
    whole = matches.lines_of_file(matches.file[routine])
    if words := _words_in(study, range(max(line - NEAR, whole.start), min(line + NEAR + 1, whole.stop))):
        reasons.append(_of_words("the lines around it have", words, path, min(words.values())))
    of_file = [Reason(f"in its file: {one.sentence}", one.evidence) for one in of_its_file if one != WEAK]
    return _chosen(reasons or of_file[:1])


def _chosen(reasons: Iterable[Reason]) -> list[Reason]:
    """One of each kind, and none that cites the line or the name of an earlier one."""
    told: list[Reason] = []
    for reason in reasons:
        if not any(reason.evidence.kind == other.evidence.kind or reason.repeats(other) for other in told):
            told.append(reason)
    return [reason for reason in told if reason != WEAK][:MOST_REASONS] or [WEAK]


def _pointed(study: Study, lines: range) -> Iterator[Reason]:
    """For each way of pointing, the strongest of these lines."""
    pointed, matches = study.pointed, study.matches
    for way, strength in pointed.strength.items():
        line = lines[strength[lines.start : lines.stop].argmax()]
        if strength[line] < (_LEAST_FRAME if way == "traceback" else _LEAST_STRENGTH):
            continue
        (text, number), name = matches.place(line), None
        if way == "traceback":
            stop, name = pointed.stops[line], matches.name_of(matches.routine_of[line]) or None
            verb = "the traceback passes" if stop.depth else "the traceback ends at"
            verb = "the description cites" if stop.frame.is_alone else verb
            sentence = f"{verb} line {number}" + f", in `{name}`" * bool(name)
        elif way == "literal":
            quote = pointed.literals[line].text
            name = quote[:_LONGEST_QUOTE]
            sentence = f'line {number} has the text "{name}{"…" * (name != quote)}", which the description quotes'
        elif way == "member":
            name = pointed.members[line][-_LONGEST_QUOTE:]
            sentence = f"line {number} defines `{name}`, which the description names"
        else:
            sentence = f"the description quotes line {number}"
        yield Reason(sentence, Evidence("defines" if way == "member" else way, name, text.path, number))


def _cited(study: Study, path: str) -> Iterator[Reason]:
    if (citation := study.leads.cited.get(path)) and citation.is_sure:
        written = citation.written[-_LONGEST_QUOTE:]
        yield Reason(f"the description names `{written}`", Evidence("cited", written, path))
    elif any(stop.is_sure for stop in study.leads.stops.get(path, ())):
        yield Reason("the traceback passes through it", Evidence("traceback", None, path))


def _defined(study: Study, path: str, routines: Iterable[int]) -> Iterator[Reason]:
    """The most telling name of the description that one of these routines has."""
    heads = {study.matches.name_of(routine): study.matches.head[routine] for routine in [*routines][::-1]}
    uses = sorted(study.leads.uses.get(path, ()), key=lambda one: -one[0].strength * sum(one[1].values()))
    for use, weights in uses:
        if use.defines and use.name in heads and max(weights.values()) >= 0.5 and not is_everyday(use.name):
            number = study.matches.place(heads[use.name])[1]
            verb = "speaks of" if weights.keys() == {"loose"} else "names"
            sentence = f"line {number} defines `{use.name}`, which the description {verb}"
            yield Reason(sentence, Evidence("defines", use.name, path, number))
            return


def _best_routine(study: Study, routine: int) -> Iterator[Reason]:
    matches = study.matches
    if words := _words_in(study, matches.lines_of(routine)):
        text, head = matches.place(max(matches.head[routine], matches.lines_of_file(matches.file[routine]).start))
        if text.role in (*SOURCE, "test") and (name := matches.name_of(routine)):
            yield _of_words(f"`{name}` at line {head} has", words, text.path, head)
        else:
            number = next(iter(words.values()))
            yield _of_words(f"the lines around line {number} have", words, text.path, number)


def _of_words(start: str, words: dict[str, int], path: str, number: int) -> Reason:
    *others, last = (f"`{word}`" for word in words)
    listed = f"{', '.join(others)} and {last}" if others else last
    return Reason(f"{start} {listed}, from the description", Evidence("description", next(iter(words)), path, number))


def _words_in(study: Study, lines: range) -> dict[str, int]:
    """The most telling of the description's names and words in some lines, each as written and with its line."""
    matches, words = study.matches, dict[str, int]()
    hits = np.arange(*np.searchsorted(matches.line, [lines.start, lines.stop]))
    for hit in hits[np.argsort(-(matches.worth @ PULLS)[matches.clue[hits]], kind="stable")][:_MOST_HITS].tolist():
        (family, clue), (text, number) = matches.keys[matches.clue[hit]], matches.place(int(matches.line[hit]))
        if family == "word":
            written = WORD.findall(text.lines.stripped[number - 1][:LONGEST_TEXT])
            clue = next((word for word in written if clue in roots_of(word)), b"")
        word, told = clue.decode(errors="replace"), roots_of(" ".join(words).encode())
        if family in ("name", "word") and not is_everyday(word) and not set(roots_of(clue)).intersection(told):
            words[word] = number
        if len(words) == _MOST_WORDS:
            break
    return words
