"""What the reasons for files and for lines share: how a commit is cited, and which names are worth citing."""

import re
from typing import NamedTuple

from coupdate.ranking.answering.results import Evidence

MOST_REASONS = 3
LEAST_FALL = 0.25  # of the logit without a reason's evidence, for any reason but the first

_LONGEST_SUBJECT = 60
_COMMENT = re.compile(r"^\s*(?:\*|--|<!--|;;)|(?:^|\s)(?://|/\*|# )")
_SENTENCE = re.compile(r"(?:(?<!\S)[A-Za-z][a-z']*[,.:;]?(?: |$)){3,}")
_WORD_BOUNDARY = re.compile(r"[^\W_]_+[^\W_]|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}")
# Keywords, built-in names and English words. Even where few files have one, that says nothing about them.
_EVERYDAY_WORDS = """
    about abstract after allow also always args assert async await because been before being bool boolean break byte
    call case catch char class code const continue could data def default defer define delete dict does double each elif
    else elseif endif enum error even every except export extends extern false file final finally first float from func
    function have here ifdef ifndef impl implements import include init inline instanceof instead interface into just
    kwargs lambda like line list long loop main make many match more most must name namespace never none null object
    only option other over override package pass print private property protected public raise range require return
    same self short should signed since sizeof some static still string struct such super switch test than that their
    them then there these they this those throw throws trait true tuple type typedef typeof union unsafe unsigned used
    uses using value very virtual void were what when where which while will with without would yield your
"""
_EVERYDAY = frozenset(_EVERYDAY_WORDS.split())


class Reason(NamedTuple):
    sentence: str
    evidence: Evidence

    def repeats(self, other: "Reason") -> bool:
        this, that = self.evidence, other.evidence
        if this.line and (this.path, this.line) == (that.path, that.line):
            return True
        return bool(this.name and that.name and this.name.lower() in that.name.lower())


WEAK = Reason("only weak signals point to it", Evidence("weak"))


def short_id(update_id: str) -> str:
    return update_id[:7] if re.fullmatch(r"[0-9a-f]{40,64}", update_id) else update_id


def cited_update(update_id: str, subject: str) -> str:
    if len(subject) > _LONGEST_SUBJECT:
        subject = subject[: _LONGEST_SUBJECT + 1].rsplit(" ", 1)[0][:_LONGEST_SUBJECT] + "…"
    return f'{short_id(update_id)} "{subject}"' if subject else short_id(update_id)


def is_compound(name: str) -> bool:
    """Whether it is several words in one, as only a programmer writes them."""
    return bool(_WORD_BOUNDARY.search(name))


def is_everyday(word: str) -> bool:
    word = word.strip("_").lower()
    return (len(word) < 4 and word.isascii()) or word.isdigit() or word in _EVERYDAY


def is_telling(name: str, line: str) -> bool:
    """Whether the line has it as a name. A single word of a comment or a sentence is mostly there by chance."""
    if is_compound(name):
        return True
    found = None if is_everyday(name) else re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line := line[:1000])
    if not found or f"`{name}" in line:
        return bool(found)
    in_sentence = any(one.start() <= found.start() < one.end() for one in _SENTENCE.finditer(line))
    return not (in_sentence or _COMMENT.search(line, 0, found.start()))
