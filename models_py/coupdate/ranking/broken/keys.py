"""Look-ups of a string key, such as a setting's name, whose entry the change has removed or renamed."""

import re
from collections.abc import Iterator, Sequence

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.edits import FileEdit, is_distinctive
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.roles import is_prose
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.languages import Language, language_of

Entry = tuple[FileEdit, int, str]  # an edit, a removed line of it, and the key that the line gave a value


def removed_entries(tree: Tree) -> list[Entry]:
    edits, is_example = tree.edits, tree.is_example

    def keys(path: str | None, lines: dict[int, str]) -> Iterator[tuple[int, str]]:
        if path and tree.role_of(path) not in ("changelog", "generated", "vendored"):
            yield from ((at, key) for at, line in lines.items() for key in _entries(path, line))

    removed = [(edit, at, key) for edit in edits for at, key in keys(edit.old_path, edit.removed)]
    kept = (
        {(key, is_example(edit.path or "")) for edit in edits for _, key in keys(edit.path, edit.added)}
        if removed
        else set()
    )
    pages = [edit for edit in edits if removed and is_prose(edit.path or "")]
    labels = {key.lower() for edit in pages for _, key in keys(edit.path, edit.added)}  # Sphinx ignores their case
    return [
        (edit, at, key)
        for edit, at, key in removed
        if not {(key, False), (key, is_example(edit.old_path or ""))} & kept
        and (key.lower() not in labels if is_prose(edit.old_path or "") else is_distinctive(key))
    ]


def removed_keys(tree: Tree, entries: Sequence[Entry]) -> Iterator[Finding]:
    tree.search(_longest_word(key) for _, _, key in entries)
    for edit, at, key in entries:
        hits = tree.hits(_longest_word(key))
        tree.load(hits)
        spelled = re.compile(rf"(?<![\w-]){re.escape(key)}(?![\w-])")
        lines = [
            (path, n, line)
            for path, numbers in hits.items()
            for n in numbers
            if spelled.search(line := tree.line(path, n))
        ]
        home, successor = edit.path or edit.old_path or "", _successor(edit, at)
        if is_prose(home):
            is_kept = any(key in _entries(path, line) for path, _, line in lines)
            found: list[tuple[str, int, Level]] = [
                (path, n, "broken")
                for path, n, line in lines
                if not is_kept and _is_looked_up(key, line, language_of(home))
            ]
        else:
            found = list(_look_ups(tree, home, key, lines, is_renamed=bool(successor)))
        for path, n, level in found:
            verb = "still looks up" if level == "broken" and not is_prose(home) else "still names"
            reason = f"{verb} `{key}`, which {fate(edit, successor)}"
            yield Finding(path, n, level, "removed_key", key, reason, Cause.of(edit, at))


def _look_ups(
    tree: Tree, home: str, key: str, lines: list[tuple[str, int, str]], *, is_renamed: bool
) -> Iterator[tuple[str, int, Level]]:
    """Tests and documents set a key only as an example, which the program itself never sees."""
    if tree.is_example(home):
        lines = [one for one in lines if one[0] == home]
    look_ups, others = [], []
    for path, n, line in lines:
        is_own = path == home or not tree.is_example(path)
        roles = {one.role for one in tree.source(path).on_line(_longest_word(key), n)}
        is_read = _is_looked_up(key, line, tree.language(path))
        if is_own and key in _entries(path, line) and roles != {"comment"}:
            return
        if is_read and roles != {"comment"} and not is_prose(path):
            look_ups.append((path, n, line, is_own))
        elif is_own and roles - {"comment", "text"}:
            return  # the code has the key in some other way, which may define it
        elif not tree.is_added(path, n):
            others.append((path, n))
    if not any(is_own for *_, is_own in look_ups):
        return
    is_sure = False
    for path, n, line, is_own in look_ups:
        # Without its entry, a key that is read with a default may come from the user or the environment.
        is_needed = bool(re.search(rf"\[[\"']{re.escape(key)}", line)) and language_of(path).rules.absent_key_fails
        if is_renamed or is_needed:
            is_sure = True
            yield path, n, "broken" if is_own and not tree.is_added(path, n) else "likely"
    yield from ((path, n, "likely") for path, n in others if is_sure)


def _entries(path: str, line: str) -> list[str]:
    shapes = language_of(path).lines
    return [key for pattern in shapes.entries for key in re.findall(pattern, shapes.code([line[:1000]])[0])]


def _is_looked_up(key: str, line: str, language: Language) -> bool:
    return any(key in re.findall(pattern, language.lines.code([line])[0]) for pattern in language.lines.look_ups)


def _successor(edit: FileEdit, at: int) -> str | None:
    """The key of an added line that is otherwise the same as the removed one."""
    block, path, old = edit.block_at(at), edit.path or "", edit.removed[at]
    for line in block.new if block else ():
        for was, key in zip(_entries(path, old), _entries(path, line), strict=False):
            if was != key and old.replace(was, key).split() == line.split():
                return key
    return None


def _longest_word(key: str) -> str:
    return str(max(re.findall(r"\w+", key), key=len))
