"""Decides from the diff alone which names are worth a search or a parse. For most edits there are none."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from coupdate.ranking.broken.edits import WORD, FileEdit, is_distinctive
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.languages import language_of
from coupdate.sources.parsing.languages.lines import Lines

_COMMENT = re.compile(r"\s*(?://|/\*|\*[\s/]|\*$|#\s|#$)")
_IMPORT = re.compile(r"\s*(?:pub\S* )?(?:import|from|use)\b|\s*(?:\w+ )?\"\S+\"$")
_KEYWORD = re.compile(
    "if|else|for|while|do|return|break|continue|switch|case|in|is|not|and|or|def|fn|func|function|class|struct|enum|"
    "let|mut|var|const|static|pub|public|private|final|new|int|void|char|long|unsigned|self|this|import|from|use|"
    "true|false|None|True|False|NULL|null|nil|as|impl"
)
_LONGEST_LINE = 1000

Line = tuple[FileEdit, int]


@dataclass
class Stakes:
    # For each edit, the words of its removed lines that may have been definitions, with their lines.
    defining: dict[FileEdit, list[tuple[str, int]]] = field(default_factory=dict)
    # The distinctive words that lines were removed with and none is added with.
    gone: dict[str, list[Line]] = field(default_factory=dict)
    # For those that a new word has replaced: that word, and the first line where it did.
    renamed: dict[str, tuple[str, FileEdit, int]] = field(default_factory=dict)

    @property
    def words(self) -> set[str]:
        return {*self.gone, *(successor for successor, _, _ in self.renamed.values())}


def read_stakes(tree: Tree) -> Stakes:
    stakes = Stakes()
    gone: dict[str, list[Line]] = defaultdict(list)
    added: set[str] = set()
    for edit in tree.edits:
        if tree.role_of(edit.path or edit.old_path or "") in ("changelog", "generated"):
            continue
        added.update(WORD.findall("\n".join(line for line in edit.added.values() if not _COMMENT.match(line))))
        for at, line in edit.removed.items():
            for word in {*WORD.findall(line[:_LONGEST_LINE])}:
                gone[word].append((edit, at))
        language = tree.language(edit.old_path, old=True) if edit.old_path and edit.removed else None
        if language and language.is_source and (found := list(_defining(edit, language.lines))):
            stakes.defining[edit] = found
    stakes.gone = {word: lines for word, lines in gone.items() if word not in added and is_distinctive(word)}
    for word, lines in stakes.gone.items():
        successors = ((new, edit, at) for edit, at in lines if (new := edit.successor(word, at)))
        if first := next(successors, None):
            stakes.renamed[word] = first
    return stakes


def changes_package(edit: FileEdit) -> bool:
    """Whether a file has left its package, and so taken all its names away from there."""
    rules = language_of(edit.path if edit.path and edit.old_path else "").rules
    has_moved = posixpath.dirname(edit.path or "") != posixpath.dirname(edit.old_path or "")
    is_declared = rules.package_line and any(re.match(rules.package_line, line) for line in edit.removed.values())
    return bool((rules.package_is_folder and has_moved) or is_declared)


def _defining(edit: FileEdit, shapes: Lines) -> Iterator[tuple[str, int]]:
    """A word that its block puts back between the same neighbours still is what it was."""
    for block in edit.blocks:
        kept = Counter(place for line in block.new for place in _places(line, shapes))
        for at, line in enumerate(block.old, block.old_start):
            for place in _places(line, shapes):
                kept[place] -= 1
                if kept[place] < 0:
                    yield place[1], at


def defining_in(lines: Iterable[str], shapes: Lines) -> list[tuple[str, int]]:
    return [(word, at) for at, line in enumerate(lines, 1) for _, word, _ in _places(line, shapes)]


def _places(line: str, shapes: Lines) -> Iterator[tuple[str, str, str]]:
    """The words of a line that it might define, each between the tokens that say how."""
    (line,) = shapes.code([line])
    if _COMMENT.match(line) or len(line) > _LONGEST_LINE:
        return
    if _IMPORT.match(line):
        yield from (("", word, "") for word in WORD.findall(line) if not _KEYWORD.fullmatch(word))
        return
    tokens = ["", *re.findall(r"\w+|->|\S", re.sub(shapes.not_names, '""', line)), ""]
    lead = found[1].lower() if (found := re.match(shapes.lead, line)) else ""
    for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_read = before in shapes.before_reading or (before in (".", "->") and after not in "=:," and not lead)
        if WORD.match(word) and not is_read and (not _KEYWORD.fullmatch(word) or before in ("fn", "def")):
            yield lead + before, word, after
