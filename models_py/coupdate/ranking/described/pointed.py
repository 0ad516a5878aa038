"""The lines that a description points at: by a frame, by quoting a message or a line, or as `Type.member`."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from coupdate.ranking.described.clues import loose, stem_of
from coupdate.ranking.described.leads import Leads, Stop
from coupdate.ranking.described.literals import literals
from coupdate.ranking.described.matches import COLUMN, Doubles, Matches
from coupdate.ranking.described.reading import Description


class Pointed:
    """Each dictionary is by line, as `matches` numbers them."""

    def __init__(self, description: Description, leads: Leads, matches: Matches) -> None:
        copies = np.maximum(np.bincount(matches.clue, minlength=len(matches.keys)), 1)
        quoted = matches.of_lines(matches.weight[:, COLUMN["line"]] / copies) * ~matches.is_prose
        self.stops = dict(_stops(leads, matches, quoted))
        self.literals = literals(description, matches)
        self.members = dict(_members(description, matches))
        # For each way of pointing and each line, from 0 to 1.
        self.strength = {way: np.zeros(len(quoted)) for way in ("traceback", "literal", "member")} | {"quoted": quoted}
        self.strength["traceback"][[*self.stops]] = [stop.strength for stop in self.stops.values()]
        self.strength["literal"][[*self.literals]] = [one.strength for one in self.literals.values()]
        self.strength["member"][[*self.members]] = 1


def _stops(leads: Leads, matches: Matches, quoted: Doubles) -> Iterator[tuple[int, Stop]]:
    """The innermost come last. A traceback is from another version, so a frame's number counts least."""
    for file, text in enumerate(matches.texts):
        start, end = matches.starts[file : file + 2].tolist()
        for stop in sorted(leads.stops.get(text.path, ()), key=lambda stop: stop.strength):
            at, name = start + max((stop.frame.line or 1) - 1, 0), (stop.frame.routine or "").encode()
            own = range(matches.routine_of[start], matches.routine_of[end - 1] + 1)
            if routines := [routine for routine in own if name and matches.names[routine] == name]:
                lines = np.flatnonzero(np.isin(matches.routine_of[start:end], routines)) + start
                copies = lines[quoted[lines] > 0]
                lines = copies if len(copies) else lines
                nearest = int(lines[abs(lines - at).argmin()])
                yield nearest if len(copies) or nearest == at else int(matches.head[matches.routine_of[nearest]]), stop
            elif stop.frame.line and at < end and stop.is_sure:
                yield at, stop


def _members(description: Description, matches: Matches) -> Iterator[tuple[int, str]]:
    """The heads of the routines that are named together with their type or module, and how they are written."""
    written = {
        (loose(owner), member.encode()): name
        for name in (*description.sampled, *description.paths)
        for owner, member in pairwise(re.split(r"\W+", name))
        if "/" not in name and member
    }
    members = {member for _, member in written}
    for routine in (at for at, name in enumerate(matches.names) if name in members):
        for owner in (stem_of(matches.texts[matches.file[routine]].path), loose(matches.owner_name(routine))):
            if name := written.get((owner, matches.names[routine])):
                yield int(matches.head[routine]), name
