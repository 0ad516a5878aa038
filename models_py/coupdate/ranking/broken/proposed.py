"""The tree as a diff would leave it, whether or not the working tree has that diff yet."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from coupdate.ranking.answering.results import Evidence, Place
from coupdate.ranking.broken.edits import WORD, Block, FileEdit
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.git.pending import Pending
from coupdate.sources.roles import Roles


class ProposedTree(Tree):
    """It has no edits if some file is neither as the diff finds it nor as it leaves it, since nothing is then sure."""

    def __init__(self, pending: Pending, edits: Sequence[FileEdit], roles: Roles | None = None) -> None:
        actual = Tree(pending, [])
        actual.load(path for edit in edits for path in (edit.path, edit.old_path) if path)
        # For each edit that is still to be made, the edit that would take it back.
        self._undoing = {edit: _reversed(edit) for edit in edits if not _is_made(edit, actual)}
        if not all(_is_made(undoing, actual) for undoing in self._undoing.values()):
            edits, self._undoing = [], {}
        super().__init__(pending, edits, roles)
        self._proposed: dict[str, list[str]] = {edit.old_path: [""] for edit in self._undoing if edit.old_path}
        for edit, undoing in self._undoing.items():
            if edit.path:
                self._proposed[edit.path] = undoing.undone(actual.lines(edit.old_path) if edit.old_path else [""])
        self._lines |= self._proposed

    def as_it_is(self, place: Place) -> Place:
        """With the paths and lines of the working tree."""

        def now(path: str, line: int) -> tuple[str, int]:
            undoing = self._undoing.get(self.edit_of[path]) if path in self.edit_of else None
            return (undoing.path, max(undoing.new_line(line), 1)) if undoing and undoing.path else (path, line)

        evidence = [
            Evidence(one.kind, one.name, *now(one.path, one.line)) if one.path and one.line else one
            for one in place.evidence
        ]
        path, line = now(place.path, place.line)
        return replace(place, path=path, line=line, evidence=evidence)

    def contents(self, paths: Collection[str]) -> dict[str, bytes]:
        proposed = {path: "\n".join(self._proposed[path]).encode() for path in paths if path in self._proposed}
        return super().contents(paths) | proposed

    def _grep(self, words: Sequence[str], any_case: bool) -> Iterator[tuple[str, int, str]]:
        yield from (hit for hit in super()._grep(words, any_case) if hit[0] not in self._proposed)
        wanted = {word.lower() if any_case else word for word in words}
        for path, lines in self._proposed.items():
            for number, line in enumerate(lines, 1):
                found = (word for word in WORD.findall(line) if (word.lower() if any_case else word) in wanted)
                yield from ((path, number, word) for word in found)


def _reversed(edit: FileEdit) -> FileEdit:
    blocks = [Block(one.new_start, one.old_start, one.above, one.new, one.old) for one in edit.blocks]
    return FileEdit(edit.path, edit.old_path, blocks)


def _is_made(edit: FileEdit, tree: Tree) -> bool:
    """Whether the tree is as the edit leaves it."""
    if edit.old_path and edit.old_path != edit.path and tree.lines(edit.old_path) != [""]:
        return False
    if not edit.path:
        return True
    lines = tree.lines(edit.path)

    def has(start: int, wanted: list[str]) -> bool:
        found = lines[max(start - 1, 0) : start - 1 + len(wanted)]
        return [*map(_bare, found)] == [*map(_bare, wanted)]

    return all(
        (has(one.new_start, one.new) if one.new else not has(one.new_start, one.old))
        and (not one.above or has(one.new_start - 1, [one.above]))
        for one in edit.blocks
    )


def _bare(line: str) -> str:
    return line.strip("\ufeff \t\r")
