"""Finds the definitions, imports and local names that a change takes out of each file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import FileEdit, whole
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.scopes import binds, home_of
from coupdate.ranking.broken.stakes import Stakes, changes_package, defining_in
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing import shapes


class Removal(NamedTuple):
    edit: FileEdit
    old: Mention
    path: str  # of the file that its users look in
    successor: str | None  # its new name
    has_left_package: bool

    def finding(self, at: Mention, level: Level, verb: str, kind: str = "removed_name") -> Finding:
        name = self.old.spelling
        what = f"this change moves to {self.edit.path}" if self.has_left_package else fate(self.edit, self.successor)
        cause = Cause.of(self.edit, self.old.line)
        which = "whose import" if self.old.role == "import" and self.edit.path and not self.successor else "which"
        return Finding(at.path, at.line, level, kind, name, f"{verb} `{name}`, {which} {what}", cause)

    def use(self, at: Mention, level: Level) -> Finding:
        return self.finding(at, level, "still imports" if at.role == "import" else "still uses")


def removals(tree: Tree, stakes: Stakes) -> list[Removal]:
    tree.load(edit.path for edit in stakes.defining if edit.path)
    return [one for edit in tree.edits for one in _of_file(tree, edit, stakes.defining.get(edit, []))]


def _of_file(tree: Tree, edit: FileEdit, words: list[tuple[str, int]]) -> Iterator[Removal]:
    if not (edit.old_path and (words or changes_package(edit))):
        return
    before = tree.source(edit.old_path, old=True)
    after = tree.source(edit.path) if edit.path else None
    is_rehomed = bool(after and changes_package(edit) and home_of(before) != home_of(after))
    seen = set()
    for name, line in defining_in(before.text.split("\n"), before.language.lines) if is_rehomed else words:
        for old in before.on_line(name, line):
            if not (old.defines or (after and line in edit.removed and binds(old))):
                continue
            key = old.spelling, old.role, old.owner and old.owner.name, old.scope and (old.offset, old.scope.id)
            if key in seen:
                continue
            seen.add(key)
            if is_rehomed and old.defines and not old.is_member:
                yield Removal(edit, old, old.path, None, True)
            elif not (after and old.defines and any(_takes_place_of(one, old) for one in old.namesakes(after))):
                yield Removal(edit, old, edit.path or old.path, edit.successor(name, line), False)


def _takes_place_of(new: Mention, old: Mention) -> bool:
    if old.is_member:
        return new.role in ("definition", old.role) and new.is_member and new.has_owner_of(old)
    is_hidden = _is_exported(old) and not re.search(rf"\bexport\b[^;=(]*{whole(old.name)}", new.source.text)
    return binds(new) and not (new.scope or is_hidden or new.role == "declaration" != old.role)


def _is_exported(definition: Mention) -> bool:
    """Whether the file exports it under its own name."""
    around = list(shapes.ancestors(definition.node))[:3] if definition.node else []
    return any(
        one.type == "export_statement" and not shapes.text_of(one).startswith("export default") for one in around
    )
