"""The reasons for a file. Each finds the line or commit that proves it, or gives None if a reviewer would not care."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any

from coupdate.ranking.answering.question import Question
from coupdate.ranking.answering.results import Evidence
from coupdate.ranking.answering.wording import Reason, cited_update, is_compound, is_everyday, is_telling, short_id
from coupdate.ranking.places.lines import WORD_LETTERS
from coupdate.ranking.places.texts import Text
from coupdate.sources.diffs import Edit, declared_names

_MOST_LINES = 20  # that are looked at for one name
_MOST_EDITED_LINES = 2000
_MOST_FILES_WITH_WORD = 4  # a name of one word that more files have is no link between two of them
_SHORTEST_COPY = 12
_LONGEST_LINE = 400
_LETTER = re.compile(r"\w")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_IMPORT = re.compile(r"\s*(?:#\s*include|import|from|(?:pub )?(?:use|mod)|using|uses)\b|.*\brequire\(|\s*(?:\w+ )?\"")


@dataclass(frozen=True)
class Case:
    """One file in the answer to one question."""

    question: Question
    spoken: str  # of `spoken_in`
    facts: dict[str, Any]
    paths: Mapping[int, str]  # of the given files
    texts: Mapping[str, Text]  # empty without a repository

    @property
    def path(self) -> str:
        path: str = self.facts["why_path"]
        return path

    def given(self, evidence: str) -> str | None:
        """The given file that a piece of evidence points to, as it is called now."""
        given = self.question.given
        return self.renamed(given[0] if len(given) == 1 else self.paths.get(self.facts[evidence]))

    def renamed(self, path: str | None) -> str | None:
        return next((edit.path for edit in self.question.edits if edit.old_path == path), path)

    def lines_with(self, name: str, path: str | None = None, *, any_case: bool = False) -> Iterator[tuple[int, str]]:
        """The first lines that hold a whole name, or in any case its start, with their numbers from 1."""
        if not (text := self.texts.get(path or self.path)):
            return
        content, wanted = text.lines.content, name.encode(errors="replace")
        content, wanted = (content.lower(), wanted.lower()) if any_case else (content, wanted)
        number, at = 0, 0
        for _ in range(5 * _MOST_LINES):
            if (found := content.find(wanted, at)) < 0:
                return
            number += content.count(b"\n", at, found)
            line = text.lines.texts[number].decode()
            if any_case or _has_whole(line, name):
                yield number + 1, line
            if (at := content.find(b"\n", found)) < 0:
                return

    def line_of(self, name: str, *, defines: bool) -> tuple[int, str] | None:
        """Where the file defines or uses a name, if that is more than a word in a sentence."""
        lines = (one for one in islice(self.lines_with(name), _MOST_LINES) if is_telling(name, one[1]))
        return _first(lines, lambda line: name in declared_names([line]) if defines else _is_code(line))


def _first(lines: Iterable[tuple[int, str]], is_good: Callable[[str], bool]) -> tuple[int, str] | None:
    """The first good line, or else the first."""
    first = None
    for one in lines:
        if is_good(one[1][:_LONGEST_LINE]):
            return one
        first = first or one
    return first


def _has_whole(line: str, name: str) -> bool:
    """Compiling a pattern for each name would take longer than all else here."""
    parts = line.split(name)
    return any(not _LETTER.search(before[-1:] + after[:1]) for before, after in pairwise(parts))


def _is_code(line: str) -> bool:
    return not (_IMPORT.match(line) or line.lstrip().startswith(("#", "//", "/*", "*")))


def spoken_in(question: Question) -> str:
    """The description, and the lines that the diff changes, in lower case."""
    sides = (side for edit in question.edits for side in (edit.headings, edit.removed, edit.added))
    return "\n".join([question.about or "", *islice(chain.from_iterable(sides), _MOST_EDITED_LINES)]).lower()


def changed_together(case: Case) -> Reason | None:
    facts = case.facts
    together, of_given, own = facts["together"], facts["given_updates"], facts["updates"]
    if not (together and (given := case.given("why_given"))):
        return None
    if own and together > 1 and 2 * own < of_given and 2 * together >= own:
        count = f"with {given} in {together} of its own {own} updates"
    elif together == 1 and of_given > 10:  # any two busy files have met once
        return None
    else:
        count = f"in {together} of the {of_given} updates to {given}" if of_given > 1 else f"with {given} once"
    sentence = f"changed together {count}, {'last ' * (together > 1)}in {short_id(facts['last_id'])}"
    return Reason(sentence, Evidence("changed_together", path=given, commit=facts["last_id"]))


def similar_update(case: Case) -> Reason | None:
    """Some update is always the most alike. It is cited only if its subject shows the reader in what."""
    if not (commit := case.facts["alike_id"]):
        return None
    words = (word.lower() for word in _WORD.findall(case.facts["alike_subject"]) if not is_everyday(word))
    if not any(word[:WORD_LETTERS] in case.spoken for word in words):
        return None
    sentence = f"changed in a similar update, {cited_update(commit, case.facts['alike_subject'])}"
    return Reason(sentence, Evidence("similar_update", commit=commit))


def same_line(case: Case) -> Reason | None:
    """The longest line that the change rewrites and this file still has. Imports and comments come last."""
    if not (text := case.texts.get(case.path)):
        return None
    copies, own = [], set(text.lines.stripped)
    for edit in case.question.edits:
        kept = set() if edit.added == edit.removed else {line.strip() for line in edit.added[:_MOST_EDITED_LINES]}
        for line in {line.strip() for line in edit.removed[:_MOST_EDITED_LINES]} - kept:
            if len(line) >= _SHORTEST_COPY and (written := line.encode(errors="replace")) in own:
                copies.append((written, edit.path))
    if not copies:
        return None
    copy, path = max(copies, key=lambda one: (_is_code(one[0].decode()), len(one[0]), one))
    at = text.lines.stripped.index(copy)
    sentence = f"line {at + 1} is a copy of a line that changes in {path}"
    return Reason(sentence, Evidence("same_line", None, case.path, at + 1))


def namesake(case: Case) -> Reason | None:
    if not (case.facts["path_same_name"] and (given := case.given("why_namesake"))):
        return None
    return Reason(f"is named like {given}", Evidence("named_alike", path=given))


def import_line(case: Case) -> Reason | None:
    # An import still leads to where a renamed file was.
    imported, importer = case.paths.get(case.facts["why_included"]), case.paths.get(case.facts["why_includer"])
    if imported and (line := _importing(case, case.path, imported)):
        return Reason(f"line {line} imports {imported}", Evidence("imports", imported, case.path, line))
    if importer and (line := _importing(case, importer, case.path)):
        return Reason(f"is imported by {importer}:{line}", Evidence("imported_by", None, importer, line))
    return None


def _importing(case: Case, importer: str, imported: str) -> int | None:
    """A language imports either the file or its folder."""
    folder, name = posixpath.split(imported)
    spellings = filter(None, [name.partition(".")[0], posixpath.basename(folder)])
    lines = (one for spelling in spellings for one in case.lines_with(spelling, importer))
    return next((number for number, line in lines if _IMPORT.match(line[:_LONGEST_LINE])), None)


def shared_name(case: Case) -> Reason | None:
    """With a diff, a name that it does not touch is beside the point."""
    name, defines = case.facts["link"], case.facts["defines_link"]
    if not (name and is_compound(name)) or case.facts["role_changelog"] or not (given := case.given("why_linked")):
        return None
    if any(edit.path == given and edit.headings and not _edited_line(edit, name) for edit in case.question.edits):
        return None
    return _with_line(case, name, defines, f"{'used' if defines else 'defined'} in {given}")


def edited_name(case: Case) -> Reason | None:
    facts = case.facts
    if not (name := facts["name"]):
        return None
    added, removed, path = facts["added"], facts["removed"], case.renamed(facts["edited_path"])
    if name in (case.question.about or "") and is_compound(name):
        return _with_line(case, name, facts["defines_name"], "which the description names")
    if facts["role_changelog"] or not (added or removed or facts["in_heading"]):  # a changelog tells of the past
        return None
    if not is_compound(name):
        edit = next((edit for edit in case.question.edits if edit.path == path), None)
        is_rare = facts["edit_rarest"] * _MOST_FILES_WITH_WORD >= 1
        if facts["role_doc"] or not (is_rare and edit and is_telling(name, _edited_line(edit, name))):
            return None
    is_left = removed and not (added or facts["defines_name"])
    if is_left:
        part = f"which the change removes from {path}"
    elif added or removed:
        part = f"like {'a changed' if added and removed else 'a new' if added else 'a removed'} line in {path}"
    else:
        part = f"which the change edits in {path}"
    return _with_line(case, name, facts["defines_name"], part, is_left=bool(is_left))


def _edited_line(edit: Edit, name: str) -> str:
    """A line of the edit, or the heading of a hunk, with this name."""
    lines = (line for side in (edit.removed, edit.added, edit.headings) for line in side[:_MOST_EDITED_LINES])
    lines = (line for line in lines if _has_whole(line, name))
    return next((line for line in lines if is_telling(name, line)), "")


def _with_line(case: Case, name: str, defines: bool, part: str, *, is_left: bool = False) -> Reason | None:
    found = case.line_of(name, defines=defines)
    if not found and (case.path in case.texts or not is_compound(name)):
        return None
    verb, line = "defines" if defines else "mentions", found[0] if found else None
    sentence = f"{f'line {line} ' if line else ''}{'still ' * is_left}{verb} `{name}`, {part}"
    return Reason(sentence, Evidence(verb, name, case.path, line))


def described_word(case: Case) -> Reason | None:
    word = case.facts["why_word"]
    if word and word.lower() in posixpath.basename(case.path).lower():
        return Reason(f'its name matches "{word}" in the description', Evidence("description", word, case.path))
    if not word or is_everyday(word):
        return None
    found = _first(islice(case.lines_with(word, any_case=True), _MOST_LINES), _is_code)
    line = found[0] if found else None
    sentence = f'{f"line {line} " if line else ""}matches "{word}" in the description'
    return Reason(sentence, Evidence("description", word, case.path, line))


def background(case: Case) -> Reason | None:
    """For a file that nothing in the question points to."""
    folder = posixpath.dirname(case.path)
    beside = (path for path in case.question.given if posixpath.dirname(path) == folder)
    if case.facts["path_same_folder"] and folder and (given := case.renamed(next(beside, None))):
        return Reason(f"is in the same folder as {given}", Evidence("same_folder", path=given))
    if (updates := case.facts["updates"] or 0) > 1:
        return Reason(f"has changed in {updates} updates, but nothing ties it to this one", Evidence("activity"))
    return None
