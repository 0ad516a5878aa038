"""Links to a heading, a key or an anchor that the change has removed, and new links that lead nowhere."""

import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cache
from urllib.parse import unquote

from coupdate.ranking.broken.edits import FileEdit
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.languages import any_of, language_of
from coupdate.sources.parsing.sections import UNDERLINE, anchors, plain_anchor, prose_lines

_LINK = re.compile(any_of(lambda language: language.markup.link) + r"""([^\s#()<>"'`]*)(?:#([^\s()<>"'`]+))?""")
_POINTER = re.compile(r"""["' ]([\w./-]*)#(/[^\s"']+)""")
_POINTED_TO = re.compile(r"\$ref|\$schema|\$defs|definitions|components|schemas")
_HEADING = re.compile(rf" {{0,3}}#|{UNDERLINE.pattern}")
_CODE = re.compile(r"(`+)[^`]+\1(?!_)")
_LONGEST_LINE = 5000


def dead_links(tree: Tree) -> Iterator[Finding]:
    edits = [edit for edit in tree.edits if edit.path and tree.role_of(edit.path) not in ("changelog", "generated")]
    for edit in edits:
        language = language_of(edit.path or "")
        if language.markup.anchors and edit.old_path and _may_lose_anchor(tree, edit):
            yield from _to_removed(tree, edit)
        if language.kind == "prose" and any(_LINK.search(line[:_LONGEST_LINE]) for line in edit.added.values()):
            yield from _added_dead(tree, edit)


def _may_lose_anchor(tree: Tree, edit: FileEdit) -> bool:
    """Most edits touch no heading, and most settings have no keys that anything points to."""
    language = language_of(edit.path or "")
    if not edit.removed or any(re.search(language.markup.own_anchor or "(?!)", line) for line in edit.removed.values()):
        return bool(edit.removed)
    if language.kind == "settings":
        return bool(_POINTED_TO.search(tree.text(edit.path or "")))
    below = (tree.line(edit.path or "", block.new_start + len(block.new)) for block in edit.blocks if block.old)
    return any(map(_HEADING.match, edit.removed.values())) or any(map(UNDERLINE.match, below))


def _to_removed(tree: Tree, edit: FileEdit) -> Iterator[Finding]:
    home, language = edit.path or "", language_of(edit.path or "")
    before, after = anchors(tree.text(edit.old_path or "", old=True), language), anchors(tree.text(home), language)
    if not (lost := {anchor: line for anchor, line in before.items() if anchor not in after}):
        return
    name = posixpath.basename(home)
    word = max(re.findall(r"\w+", name.partition(".")[0]), key=len, default="")
    hits = tree.hits(word) if word else {}
    tree.load(hits)
    lines = {path: {at for at in hits[path] if f"{name}#" in unquote(tree.line(path, at))} for path in hits}
    lines[home] = {at for at, line in enumerate(tree.lines(home), 1) if "#" in line or language.markup.inner_link}
    new_at = {line: anchor for anchor, line in after.items() if anchor not in before}
    for path, numbers in lines.items():
        for number, target, anchor in _links(tree, path, numbers):
            if target == home and anchor in lost:
                cause = Cause.of(edit, lost[anchor])
                reason = f"still links to `{anchor}`, which {fate(edit, new_at.get(cause.line))}"
                # Such a link only fails to scroll. Many finished commits leave one, so it must not stop a commit.
                is_harmless = path == home and language.markup.anchors == "slug"
                yield Finding(
                    path, number, "likely" if is_harmless else "broken", "removed_anchor", anchor, reason, cause
                )


def _added_dead(tree: Tree, edit: FileEdit) -> Iterator[Finding]:
    """A site's generator may make pages and anchors of its own, so these are only likely."""
    path, removed = edit.path or "", unquote("\n".join(edit.removed.values())).lower()
    anchors_of = cache(lambda page: anchors(tree.text(page), language_of(page)))
    for number, target, anchor in _links(tree, path, edit.added.keys()):
        was_there = (f"#{anchor}" if anchor else posixpath.basename(target).lower()) in removed
        if was_there or language_of(target).markup.anchors != "slug" or target.startswith("../"):
            continue
        if target != path and target not in tree.files:
            dead = None if target in tree.old_files else target
        else:
            dead = f"{target}#{anchor}" if anchor and anchor not in anchors_of(target) else None
        if dead:
            reason = f"links to {dead}, which is not there"
            yield Finding(path, number, "likely", "dead_link", dead, reason, Cause(path, number))


def _links(tree: Tree, path: str, numbers: Collection[int]) -> Iterator[tuple[int, str, str]]:
    """The line of each link within the repository, the file that it leads to, and its anchor or ""."""
    language = language_of(path)
    markup = language.markup
    for number, line in prose_lines(tree.lines(path), markup.has_fences) if numbers else ():
        if number not in numbers:
            continue
        line = line[:_LONGEST_LINE]
        line = _CODE.sub("", line) if markup.has_fences else re.sub("``.+?``", "", line)
        pattern = _POINTER if language.kind == "settings" else _LINK
        for found in pattern.finditer(line):
            written, anchor = unquote(found[found.re.groups - 1]), plain_anchor(unquote(found[found.re.groups] or ""))
            if (written or anchor) and not re.search(r"^//|[:{$?]", written) and not anchor.startswith(("{", "${")):
                start = "" if written.startswith("/") else posixpath.dirname(path)
                yield (
                    number,
                    posixpath.normpath(posixpath.join(start, written.lstrip("/"))) if written else path,
                    anchor,
                )
        for found in re.finditer(markup.inner_link, line) if markup.inner_link else ():
            yield number, path, plain_anchor(found[found.lastindex or 0])
