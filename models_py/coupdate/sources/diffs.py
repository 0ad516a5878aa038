"""Reads a unified diff into the facts that the ranker uses, for a past commit and for a question alike."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from string import whitespace  # ASCII only: a path may end in a no-break space

from coupdate.git.process import quote, unquote
from coupdate.sources.parsing.languages import language_of
from coupdate.sources.parsing.languages.lines import Lines
from coupdate.sources.terms import identifiers, line_keys

FILE_COLUMNS = ("path", "added_lines", "removed_lines", "comment_lines", "hunks", "is_deleted")
TERM_COLUMNS = ("path", "term", "added", "removed", "context", "in_heading", "is_declared", "was_declared", "is_used")
LINE_COLUMNS = ("path", "line_key", "side")

# Past these a file's edit is data or generated code, and its start says enough.
_MAX_LINES = 1500
_MAX_LINE_LENGTH = 400

_HUNK = re.compile(r"@@ -\d{1,12}(?:,(\d{1,12}))? \+\d{1,12}(?:,(\d{1,12}))? @@(.*)")
_INDEX = re.compile(r"index ([0-9a-f]{4,64})\.\.([0-9a-f]{4,64})\b")
_PREFIX = re.compile(r"^[abciwo12]/")
_BINARY = re.compile(r"Binary files (.+) and (.+) differ")
_NO_FILE = re.compile(r"\t(1970-01-01 [01]|1969-12-31 [12])")  # the date that `diff -N` gives an absent file
_WORD_MARK = re.compile(r"\[-.+-\]|\{\+.+\+\}|^~$")
_LONGEST_HEADER = 2000  # git allows longer paths, but nobody gives them odd prefixes too


@dataclass
class Edit:
    """What a diff does to one file."""

    path: str
    old_path: str
    is_deleted: bool = False
    is_moved: bool = False
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    context: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    is_new: bool = False
    is_word_diff: bool = False
    written: tuple[
        str, ...
    ] = ()  # the new and old name as they stand in the diff, unless git's `a/` and `b/` lead them
    hunks: range = range(0)  # which of the diff's lines
    blob_ids: tuple[str, ...] = ()  # how the old and the new one start, if git made the diff

    def file_row(self) -> tuple[object, ...]:
        is_comment = re.compile(language_of(self.path).lines.comment).match
        comments = sum(bool(is_comment(line)) for line in self.added + self.removed)
        return self.path, len(self.added), len(self.removed), comments, len(self.headings), self.is_deleted

    def term_rows(self) -> Iterator[tuple[object, ...]]:
        added, removed, context, headings = (
            identifiers(_text(lines)) for lines in (self.added, self.removed, self.context, self.headings)
        )
        shapes = language_of(self.path).lines
        code = _code(self.added, shapes)
        declared, was_declared = _names(shapes.declared, code), declared_names(self.removed, self.path)
        used = _names(shapes.used, code)
        for term in added.keys() | removed.keys() | context.keys() | headings.keys():
            counts = added.get(term, 0), removed.get(term, 0), context.get(term, 0)
            yield self.path, term, *counts, term in headings, term in declared, term in was_declared, term in used

    def line_rows(self) -> Iterator[tuple[object, ...]]:
        for side, lines in (("added", self.added), ("removed", self.removed), ("context", self.context)):
            for key in line_keys(_text(lines)):
                yield self.path, key, side


def declared_names(lines: list[str], path: str = "") -> set[str]:
    shapes = language_of(path).lines
    return _names(shapes.declared, _code(lines, shapes))


def _text(lines: list[str]) -> str:
    return "\n".join(lines[:_MAX_LINES])


def _code(lines: list[str], shapes: Lines) -> str:
    is_comment = re.compile(shapes.comment).match
    return re.sub(
        shapes.not_code, "", _text([line for line in shapes.code(lines[:_MAX_LINES]) if not is_comment(line)])
    )


def _names(patterns: Iterable[str], code: str) -> set[str]:
    return {name for pattern in patterns for name in re.findall(pattern, code)}


def read_diff(lines: Iterable[str]) -> list[Edit]:
    """The edits of a git, svn, hg or plain unified diff. Anything between them, such as a message, is passed over."""
    edits: list[Edit] = []
    hunks: list[_Hunk] = []
    hunk: _Hunk | None = None  # the one being read
    old_name, is_named, is_sure = "", False, False
    for at, raw in enumerate(lines):
        line = raw.rstrip("\r\n")
        if hunk and hunk.takes(line):
            edits[-1].hunks = range(edits[-1].hunks.start, at + 1)
            continue
        if line.startswith("diff --git "):
            hunk = None
            edit, is_sure = _git_edit(line.removeprefix("diff --git ").rstrip(whitespace))
            edits.append(edit)
            is_named = True
        elif line.startswith("--- "):
            old_name = line[4:]
        elif line.startswith("+++ ") and old_name:
            hunk = None
            if not is_named:
                edits.append(_plain_edit(old_name, line[4:]))
            elif not is_sure and not edits[-1].is_moved:  # `git diff --no-index`
                edits[-1] = _plain_edit(old_name, line[4:])
            old_name, is_named = "", False
        elif not is_named and line.startswith("Binary") and (binary := _BINARY.fullmatch(line[:_LONGEST_HEADER])):
            hunk = None
            edits.append(_plain_edit(*binary.groups()))
        elif not edits:
            continue
        elif counts := _HUNK.match(line):
            hunk = _Hunk(edits[-1], int(counts[1] or 1), int(counts[2] or 1))
            hunks.append(hunk)
            edits[-1].headings.append(counts[3].partition("\r")[0][:_MAX_LINE_LENGTH])
            edits[-1].hunks = range(edits[-1].hunks.start or at, at + 1)
            is_named = False
        elif is_named:
            _read_header(edits[-1], line.rstrip(whitespace))
    for hunk in hunks:
        hunk.add_to_edit()
    return _folders_taken_off(edits)


@dataclass
class _Hunk:
    edit: Edit
    old_left: int
    new_left: int
    sides: dict[str, list[str]] = field(default_factory=lambda: {"+": [], "-": [], " ": []})
    strays: list[str] = field(default_factory=list)  # lines that no unified diff has inside a hunk

    def takes(self, line: str) -> bool:
        if self.old_left <= 0 and self.new_left <= 0:
            self.strays += [line] * (line == "~")
            return False
        mark = line[:1] or " "  # an editor may have trimmed a blank line's space
        if mark not in self.sides:
            self.strays += [] if line.startswith(("\\", "@@", "diff ")) else [line]
            return False
        self.sides[mark].append(line[1:])
        self.old_left -= mark != "+"
        self.new_left -= mark != "-"
        return True

    def add_to_edit(self) -> None:
        added, removed, context = self.sides.values()
        if self.strays or self.old_left != self.new_left or not (added or removed):
            lines = self.strays + added + removed + context
            self.edit.is_word_diff |= any(_WORD_MARK.search(line[:_LONGEST_HEADER]) for line in lines)
        if any("\r" in line for line in added + removed):
            added, removed = _changed_lines(added, removed)
        for side, lines in ((self.edit.added, added), (self.edit.removed, removed), (self.edit.context, context)):
            side += [line[: _MAX_LINE_LENGTH - 1] for line in lines]


def _changed_lines(added: list[str], removed: list[str]) -> tuple[list[str], list[str]]:
    """To git, a file whose lines end in CR alone is one long line, so it shows all of the file twice."""
    new, old = (Counter(part for line in side for part in line.split("\r")) for side in (added, removed))
    return [*(new - old).elements()], [*(old - new).elements()]


def _read_header(edit: Edit, line: str) -> None:
    if line.startswith("rename from "):
        edit.old_path = unquote(line.removeprefix("rename from "))
    elif line.startswith(("rename to ", "copy to ")):
        edit.path, edit.is_moved = unquote(line.partition(" to ")[2]), True
        edit.old_path = edit.path if line.startswith("copy") else edit.old_path
        edit.written = ()
    elif line.startswith("deleted file mode"):
        edit.is_deleted = True
    elif line.startswith("new file mode"):
        edit.is_new = True
    elif ids := _INDEX.match(line):
        edit.blob_ids = ids.groups()


def _git_edit(names: str) -> tuple[Edit, bool]:
    """The edit that a `diff --git` line begins, and whether the line settles its path.

    git names the same path twice, each time after a prefix, unless a rename's own lines follow.
    """
    first, second = unquote(names[: len(names) // 2]), unquote(names[len(names) // 2 + 1 :])
    if _PREFIX.match(first) and _PREFIX.match(second) and first != second and first[2:] == second[2:]:
        return Edit(second[2:], second[2:]), True
    spaces = [found.start() for found in re.finditer(" ", names[:_LONGEST_HEADER])]
    halves = [(first, second), *((unquote(names[:at]), unquote(names[at + 1 :])) for at in spaces)]
    old, new = max(halves, key=lambda pair: len(_shared_end(*pair)))
    if path := _shared_end(old, new):
        return Edit(path, path, written=(new, old)), True
    path = _PREFIX.sub("", second)
    return Edit(path, path), False


def _shared_end(old: str, new: str) -> str:
    """`src/a.c` for `old/src/a.c` and `/tmp/new/src/a.c`."""
    parts = zip(reversed(old.split("/")), reversed(new.split("/")), strict=False)
    return "/".join(reversed([part for part, _ in takewhile(lambda pair: pair[0] == pair[1], parts)]))


def _folders_taken_off(edits: list[Edit]) -> list[Edit]:
    """Where two folders are compared, a file that only one has is named with that folder. The other files show it."""
    folders = {
        _PREFIX.sub("", name.removesuffix(edit.path))
        for edit in edits
        if len({*edit.written}) == 2
        for name in edit.written
        if name.endswith(f"/{edit.path}")
    }
    for edit in edits if folders - {""} else ():
        if (edit.is_new or edit.is_deleted) and len(edit.written) < 2:
            folder = max((folder for folder in folders if edit.path.startswith(folder)), key=len, default="")
            edit.path = edit.old_path = edit.path.removeprefix(folder)
    return edits


def _name(text: str) -> str:
    return unquote(text.split("\t")[0].strip(whitespace)).removeprefix("./")


def _plain_edit(old_line: str, new_line: str) -> Edit:
    old, new = _name(old_line), _name(new_line)
    is_new, is_deleted = (_name(line) == "/dev/null" or bool(_NO_FILE.search(line)) for line in (old_line, new_line))
    if is_new and is_deleted:  # the files really have that date
        is_new, is_deleted = old == "/dev/null", new == "/dev/null"
    written = tuple(name for name in (new, old) if name != "/dev/null")
    path = _shared_end(old, new) if len(written) == 2 else ""
    if not path:
        path = _PREFIX.sub("", old if new == "/dev/null" else new)
        if path.startswith(original := _PREFIX.sub("", old)):  # a.c and a.c.new
            path = original
    return Edit(path, path, is_deleted, is_new=is_new, written=written)


def git_header(path: bytes) -> str:
    return f"diff --git {quote(b'a/' + path)} {quote(b'b/' + path)}\n"


def by_old_path(edits: Iterable[Edit]) -> dict[str, Edit]:
    """One edit a file, under the path that it had before. A series of patches can edit a file several times."""
    merged: dict[str, Edit] = {}
    for edit in edits:
        whole = merged.setdefault(edit.old_path, Edit(edit.old_path, edit.old_path))
        whole.is_deleted = edit.is_deleted
        whole.added += edit.added
        whole.removed += edit.removed
        whole.context += edit.context
        whole.headings += edit.headings
    return merged
