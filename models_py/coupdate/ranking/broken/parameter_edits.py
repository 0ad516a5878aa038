"""Finds, without the parser, the edits that may lie in a routine's list of parameters."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coupdate.ranking.broken.edits import Block, FileEdit
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.languages import Language

_LONGEST_LIST = 40  # lines


class ListEdit(NamedTuple):
    edit: FileEdit
    name: str
    old_line: int  # of the name
    line: int | None  # None if it was removed
    changed_line: int


def edited_lists(tree: Tree) -> list[ListEdit]:
    edits = [
        edit
        for edit in tree.edits
        if edit.path and edit.old_path and edit.blocks and tree.language(edit.path).is_source
    ]
    blocks = [(edit, block) for edit in edits for block in edit.blocks]
    found = [one for edit, block in blocks for one in _on_first_line(edit, block, tree.language(edit.path or ""))]
    inner = [(edit, block) for edit, block in blocks if _may_continue_list(block, tree.language(edit.path or ""))]
    tree.load({edit.path or "" for edit, _ in inner})
    found += [one for edit, block in inner for one in _on_later_line(edit, block, tree)]
    return list({(one.edit, one.old_line): one for one in found}.values())


def _may_continue_list(block: Block, language: Language) -> bool:
    if numbered := language.calling and language.calling.numbered:
        return any(re.search(numbered, line) for line in block.new)
    code = re.sub(r"(^|\s)(#|//|/\*).*", "", language.lines.code([block.above])[0]).strip()
    if code.endswith(";") and "(" in code:  # some languages part their parameters so
        return code.count("(") > code.count(")")
    return code.endswith((",", "(")) or (not code and all(line.endswith(",") for line in block.old + block.new))


def _heads(lines: Sequence[str], start: int, language: Language) -> Iterator[tuple[str, int, str]]:
    for at, line in enumerate(language.lines.code(list(lines)), start):
        if len(line) < 1000 and (found := re.search(language.lines.head, line)):
            yield found[found.lastindex or 0], at, line[found.end() :]


def _on_first_line(edit: FileEdit, block: Block, language: Language) -> Iterator[ListEdit]:
    before = list(_heads(block.old, block.old_start, language))
    after = list(_heads(block.new, block.new_start, language)) if before else []
    for name, old_line, old_rest in before:
        _, at, rest = next((head for head in after if head[0] == name), (name, None, ""))
        if at:
            after.remove((name, at, rest))
        if rest != old_rest or ")" not in rest:
            yield ListEdit(edit, name, old_line, at, at or edit.new_line(old_line))


def _on_later_line(edit: FileEdit, block: Block, tree: Tree) -> Iterator[ListEdit]:
    lines, language, depth = tree.lines(edit.path or ""), tree.language(edit.path or ""), 0
    is_in_body = bool(language.calling and language.calling.numbered)
    for at in range(min(block.new_start - 1, len(lines)), max(0, block.new_start - _LONGEST_LIST), -1):
        depth += lines[at - 1].count("(") - lines[at - 1].count(")")
        if re.search(language.lines.head, lines[at - 1][:1000]) if is_in_body else depth > 0:
            shift = sum(len(one.new) - len(one.old) for one in edit.blocks if one.new_start + len(one.new) <= at)
            for name, _, _ in _heads([lines[at - 1]], at, language) if at not in edit.added else ():
                yield ListEdit(edit, name, at - shift, at, block.new_start)
            return
