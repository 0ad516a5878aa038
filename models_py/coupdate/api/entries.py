"""What the command line's formats and the app share: which entries of an answer are shown, and what each is called."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from coupdate.api.types import Answer, Place, Suggestion

# What the answer is to: a check, or a suggestion for a diff, for files or lines, or for a description alone.
Asked = Literal["check", "edit", "files", "description"]

_LONGEST_LINE = 160
_MOST_NAMED = 5


class Entry(NamedTuple):
    """A file, or a line of one."""

    found: Place | Suggestion
    line: int | None = None
    symbol: str | None = None
    text: str = ""

    @property
    def location(self) -> str:
        return f"{self.found.path}:{self.line}" if self.line else self.found.path

    @property
    def is_broken(self) -> bool:
        return self.found.level == "broken"


class Alert(NamedTuple):
    """The warnings that one edit causes for one reason."""

    path: str
    line: int
    entries: list[Entry]

    @property
    def is_broken(self) -> bool:
        return self.entries[0].is_broken

    @property
    def rule(self) -> str:
        return "broken-reference" if self.is_broken else "forgotten-line" if self.entries[0].line else "forgotten-file"

    def message(self, locations: list[str]) -> str:
        """`locations` spells that of each entry."""
        more = len(locations) - _MOST_NAMED
        named = ", ".join(locations[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
        found = self.entries[0].found
        verdict = f"This breaks {named}" if self.is_broken else f"{named} may have to change too"
        return f"{verdict}: {'; '.join(found.reasons)}"


class Sections(NamedTuple):
    broken: list[Entry]  # in the order of their files
    likely: list[Entry]
    files: list[Entry]  # these two are no warnings
    lines: list[Entry]


def sections(answer: Answer) -> Sections:
    """A file is left out where its lines already give the same warning."""
    lines = [Entry(one, one.line, one.symbol, _shortened(one.text.strip())) for one in answer.places]
    told = {(one.found.path, one.found.level) for one in lines if one.found.warn}
    files = [Entry(one) for one in answer.suggestions if (one.path, one.level) not in told]
    broken = sorted((one for one in lines if one.is_broken), key=lambda one: (one.found.path, one.line))
    return Sections(
        broken + [one for one in files if one.is_broken],
        [one for one in lines + files if one.found.warn and not one.is_broken],
        *([one for one in some if not one.found.warn] for some in (files, lines)),
    )


def headed(answer: Answer, asked: Asked) -> dict[str, list[Entry]]:
    """Each section that is not empty, under a heading that says how to read it.

    A percentage holds only if the change is not finished, while a warning says that it is not. The two are therefore
    never shown side by side.
    """
    broken, likely, files, lines = sections(answer)
    is_begun = asked in ("check", "edit")
    verdict = "None of these seems forgotten. " * (is_begun and not (broken or likely))
    chance = f"{verdict}If the change goes further, the chance that it needs each"
    chance = "The chance that the change needs each" if asked == "description" else chance
    headings = {
        "This change breaks": broken,
        "This change may have forgotten" if is_begun else "A change like this seldom goes without": likely,
        f"{chance} file": files,
        "And each line" if files else f"{chance} line": lines,
    }
    return {heading: entries for heading, entries in headings.items() if entries}


def alerts(answer: Answer) -> list[Alert]:
    grouped: dict[object, Alert] = {}
    for entry in (entry for section in sections(answer) for entry in section):
        found = entry.found
        cause = next((one for one in found.evidence if one.kind == "cause" and one.path), None)
        path, line = (cause.path or "", cause.line) if cause else (found.path, entry.line)
        key = path, line, found.level, bool(entry.line), *found.reasons
        grouped.setdefault(key, Alert(path, line or 1, [])).entries.append(entry)
    return list(grouped.values())


def nothing_found(answer: Answer, *, is_check: bool) -> str | None:
    """None where something was found, or where this could pass for a clean result of a whole check."""
    if answer.suggestions or answer.places or not answer.checked:
        return None
    return "no file seems forgotten." if is_check else "there is no other file to suggest."


def _shortened(text: str) -> str:
    return f"{text[:_LONGEST_LINE]}…" if len(text) > _LONGEST_LINE else text
