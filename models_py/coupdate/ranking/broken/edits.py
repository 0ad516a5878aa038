"""The lines that a diff removes and adds, with their numbers, and the words that differ between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property

from coupdate.ranking.answering.question import Question

WORD = re.compile(r"[^\W\d]\w*")
_TOKEN = re.compile(r"\w+|\S")
_HUNK = re.compile(r"@@ -(\d+)(,0)?\S* \+(\d+)(,0)?")
_MOST_TOKENS = 2000  # in a block that is compared word by word, which takes quadratic time


@dataclass
class Block:
    """A run of removed lines and the run that takes its place. Either may be empty."""

    old_start: int
    new_start: int
    above: str  # the unchanged line before it
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)

    @cached_property
    def replacements(self) -> dict[str, str]:
        """Each word that gave way to one other word, between tokens that stayed."""
        old, new = (_TOKEN.findall("\n".join(lines)) for lines in (self.old, self.new))
        if max(len(old), len(new)) > _MOST_TOKENS:
            return {}
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        return {
            old[start]: new[new_start]
            for action, start, end, new_start, new_end in matcher.get_opcodes()
            if action == "replace" and end - start == new_end - new_start == 1 and WORD.fullmatch(new[new_start])
        }


@dataclass(eq=False)
class FileEdit:
    old_path: str | None  # None for a new file
    path: str | None  # None for a deleted one
    blocks: list[Block]

    @cached_property
    def removed(self) -> dict[int, str]:
        return {at: line for block in self.blocks for at, line in enumerate(block.old, block.old_start)}

    @cached_property
    def added(self) -> dict[int, str]:
        return {at: line for block in self.blocks for at, line in enumerate(block.new, block.new_start)}

    def block_at(self, old_line: int) -> Block | None:
        return next((one for one in self.blocks if 0 <= old_line - one.old_start < len(one.old)), None)

    def successor(self, name: str, old_line: int) -> str | None:
        """The new name for one on a removed line. It resembles the old one, or else is all that the line changes."""
        block = self.block_at(old_line)
        if not block or not (word := block.replacements.get(name)):
            return None
        renamed = re.sub(whole(name), word, self.removed[old_line]).split()
        return word if are_alike(name, word) or renamed in map(str.split, block.new) else None

    def new_line(self, old_line: int) -> int:
        """Where a line is now or, if it was removed, the nearest line of what took its place."""
        shift = 0
        for block in self.blocks:
            if old_line < block.old_start:
                break
            if old_line < block.old_start + len(block.old):
                return block.new_start + max(0, min(old_line - block.old_start, len(block.new) - 1))
            shift += len(block.new) - len(block.old)
        return old_line + shift

    def undone(self, lines: Sequence[str]) -> list[str]:
        """The file's lines before the edit, from those after it."""
        before = list(lines)
        for block in reversed(self.blocks):
            before[block.new_start - 1 : block.new_start - 1 + len(block.new)] = block.old
        return before


def read_edits(question: Question) -> list[FileEdit]:
    lines = question.diff_lines()
    edits = [
        FileEdit(
            None if edit.is_new else edit.old_path,
            None if edit.is_deleted else edit.path,
            list(_blocks(lines[edit.hunks.start : edit.hunks.stop])),
        )
        for edit in question.edits
    ]
    # git sees no move where the new path is untracked.
    deleted = {tuple(edit.removed.values()): edit for edit in edits if not edit.path and edit.removed}
    for new in [edit for edit in edits if deleted and not edit.old_path]:
        if old := deleted.pop(tuple(new.added.values()), None):
            edits = [*(edit for edit in edits if edit not in (old, new)), FileEdit(old.old_path, new.path, [])]
    return edits


def _blocks(lines: Sequence[str]) -> Iterator[Block]:
    old, new, above = 1, 1, ""
    block = None
    for line in lines:
        mark, text = line[:1], line[1:].removesuffix("\r")
        if mark in ("-", "+"):
            block = block or Block(old, new, above)
            (block.old if mark == "-" else block.new).append(text)
            old, new = old + (mark == "-"), new + (mark == "+")
        elif mark != "\\":
            yield from [block] if block else []
            block, above, old, new = None, text, old + 1, new + 1
            if hunk := _HUNK.match(line):  # an empty side is numbered by the line before it
                old, new, above = int(hunk[1]) + bool(hunk[2]), int(hunk[3]) + bool(hunk[4]), ""
    yield from [block] if block else []


def is_distinctive(name: str) -> bool:
    """Whether a name has several words, as `get_flag` and `getFlag` do, so that it is seldom also something else."""
    return len(name) > 4 and bool(re.search(r"[^\W_][_.-]+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|^_[^\W_]|\w[?!]$", name))


def are_alike(name: str, other: str) -> bool:
    return SequenceMatcher(None, name.lower(), other.lower()).ratio() >= 0.6


def whole(word: str) -> str:
    """A pattern for a word that is not part of a longer one."""
    return rf"(?<!\w){re.escape(word)}(?!\w)"
