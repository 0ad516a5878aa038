"""Links to a heading, a key or an anchor that the change has removed, and new links that lead nowhere."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from coupdate.ranking.broken.edits import FileEdit
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.languages import any_of, language_of
from coupdate.sources.parsing.sections import anchors, plain_anchor, prose_lines

_LINK = re.compile(any_of(lambda language: language.markup.link) + r"""([^\s#()<>"'`]*)(?:#([^\s()<>"'`]+))?""")
_POINTER = re.compile(r"""["' ]([\w./-]*)#(/[^\s"']+)""")
_CODE = re.compile(r"(`+)[^`]+\1(?!_)")
_LONGEST_LINE = 5000
_MOST_LOST = 200  # anchors of one file


def dead_links(tree: Tree) -> Iterator[Finding]:
    edits = [edit for edit in tree.edits if edit.path and tree.role_of(edit.path) not in ("changelog", "generated")]
    for edit in edits:
        language = language_of(edit.path or "")
        if language.markup.anchors and edit.old_path and _may_lose_anchor(tree, edit):
            yield from _to_removed(tree, edit)
        if language.kind == "prose" and any(_LINK.search(line[:_LONGEST_LINE]) for line in edit.added.values()):
            yield from _added_dead(tree, edit)


def _may_lose_anchor(tree: Tree, edit: FileEdit) -> bool:
    """Most settings have no anchors that anything points to, and are not worth parsing."""
    if not edit.removed or language_of(edit.path or "").kind == "prose":
        return bool(edit.removed)
    return any("&" in line for line in edit.removed.values()) or bool(
        re.search(r"\$ref|\$schema|\$defs|definitions|components|schemas", tree.text(edit.path or ""))
    )


def _to_removed(tree: Tree, edit: FileEdit) -> Iterator[Finding]:
    home, language = edit.path or "", language_of(edit.path or "")
    before, after = anchors(tree.text(edit.old_path or "", old=True), language), anchors(tree.text(home), language)
    lost = dict(list({anchor: line for anchor, line in before.items() if anchor not in after}.items())[:_MOST_LOST])
    words = {max(re.findall(r"\w+", anchor), key=len) for anchor in lost if re.search(r"\w", anchor)}
    name = max(re.findall(r"\w+", posixpath.basename(home).partition(".")[0]), key=len, default="")
    tree.search([name] if lost and name else [])
    paths = dict.fromkeys([home, *(tree.hits(name) if name else ())] if words else ())
    tree.load(paths)
    new_at = {line: anchor for anchor, line in after.items() if anchor not in before}
    for path in paths:
        for number, target, anchor in _links(tree, path):
            if target == home and anchor in lost:
                cause = Cause.of(edit, lost[anchor])
                reason = f"still links to `{anchor}`, which {fate(edit, new_at.get(cause.line))}"
                yield Finding(path, number, "broken", "removed_anchor", anchor, reason, cause)


def _added_dead(tree: Tree, edit: FileEdit) -> Iterator[Finding]:
    """A site's generator may make pages and anchors of its own, so these are only likely."""
    path = edit.path or ""
    for number, target, anchor in _links(tree, path):
        language = language_of(target)
        if number not in edit.added or language.markup.anchors != "slug" or target.startswith("../"):
            continue
        if target not in tree.files:
            dead = None if target in tree.old_files else target
        else:
            dead = f"{target}#{anchor}" if anchor and anchor not in anchors(tree.text(target), language) else None
        written = f"#{anchor}" if anchor else posixpath.basename(target)
        if dead and not any(written in line.lower() for line in edit.removed.values()):
            reason = f"links to {dead}, which is not there"
            yield Finding(path, number, "likely", "dead_link", dead, reason, Cause(path, number))


def _links(tree: Tree, path: str) -> Iterator[tuple[int, str, str]]:
    """The line of each link within the repository, the file that it leads to, and its anchor or ""."""
    language = language_of(path)
    markup = language.markup
    for number, line in prose_lines(tree.lines(path), markup.has_fences):
        line = line[:_LONGEST_LINE]
        line = _CODE.sub("", line) if markup.has_fences else re.sub("``.+?``", "", line)
        pattern = _POINTER if language.kind == "settings" else _LINK
        for found in pattern.finditer(line) if "#" in line or language.kind == "prose" else ():
            written, anchor = unquote(found[found.re.groups - 1]), plain_anchor(unquote(found[found.re.groups] or ""))
            if (written or anchor) and not re.search(r"^//|[:{$]", written):
                start = "" if written.startswith("/") else posixpath.dirname(path)
                yield (
                    number,
                    posixpath.normpath(posixpath.join(start, written.lstrip("/"))) if written else path,
                    anchor,
                )
        for found in re.finditer(markup.inner_link, line) if markup.inner_link else ():
            yield number, path, plain_anchor(found[found.lastindex or 0])
