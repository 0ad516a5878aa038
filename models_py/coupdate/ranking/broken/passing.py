"""Imports that still lead to a file, or did, but by way of an alias or a re-export that the change has removed."""

import re
from collections.abc import Iterator

from coupdate.ranking.broken.edits import WORD, FileEdit
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.links import Links
from coupdate.ranking.broken.scopes import binds
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.aliases import aliases_in
from coupdate.sources.parsing.languages import language_of

_MOST_FILES = 300
_MOST_NAMES = 100


def lost_aliases(links: Links, edit: FileEdit) -> Iterator[Finding]:
    tree, language = links.tree, language_of(edit.old_path or "")
    before = aliases_in(tree.text(edit.old_path or "", old=True), language)
    after = aliases_in(tree.text(edit.path), language) if edit.path else {}
    for pattern in (one for one in before if before[one] != after.get(one) and not one.startswith(" ")):
        if _is_package(tree, pattern, language.family):
            continue
        # An alias of marks alone, such as `@/`, has no word to search for, so its imports are found by theirs.
        words = WORD.findall(pattern)[-1:] or ["from"]
        at = next((at for at, line in edit.removed.items() if pattern.rstrip("/*") in line), min(edit.removed))
        paths = tree.in_family(tree.hits(words[0]), language.family)[:_MOST_FILES]
        tree.load(paths)
        lines = [(path, line) for path in paths for line in tree.hits(words[0])[path]]
        for path, line in lines:
            text = tree.line(path, line)
            if pattern.rstrip("*") in text.replace("\\", "/") and _is_cut(links, path, line, WORD.findall(text)[-1]):
                reason = f"still imports through `{pattern}`, which this change alters in {edit.old_path}"
                yield Finding(path, line, "broken", "removed_path", pattern, reason, Cause.of(edit, at))


def _is_package(tree: Tree, alias: str, family: str) -> bool:
    """Whether a manifest has it as its own name or as a dependency, so that it is still found without the alias."""
    name = re.escape("/".join(alias.split("/")[: 1 + alias.startswith("@")]))
    return any(re.search(rf'"name":\s*"{name}"|"{name}":\s*"(?:[\d^~*]|\w+:)', text) for text in tree.manifests(family))


def _is_cut(links: Links, path: str, line: int, word: str) -> bool:
    for mention in links.tree.source(path).on_line(word, line)[-1:]:
        for _, places in mention.imports:
            was = links.before.resolve(links.tree.old_path(path), places)
            if was and was.place.anchor == "aliased" and not links.after.resolve(path, places):
                return True
    return False


def lost_offers(links: Links, edit: FileEdit) -> Iterator[Finding]:
    """The names that a file offered along with all others of a second file, and now does not."""
    tree, old_path, path = links.tree, edit.old_path or "", edit.path or ""
    homes = set(links.before.offered_by(old_path)) - {tree.old_path(one) for one in links.after.offered_by(path)}
    pattern = language_of(path).rules.offers_all
    if links.after.offers_unknown(path):
        return
    at = next(at for at, line in edit.removed.items() if re.search(pattern, line))
    texts = (tree.text(home, old=True) for home in sorted(homes))
    names = [name for text in texts for name in re.findall(language_of(path).rules.exported, text)][:_MOST_NAMES]
    tree.search(names)
    for name in names:
        offering = (tree.source(one) for one in (path, *links.after.offered_by(path)))
        if not any(binds(one) for source in offering for one in source.mentions(name)):
            for use in tree.mentions(name, tree.in_family(tree.hits(name), language_of(path).family)[:_MOST_FILES]):
                if use.role == "import" and not use.is_default and links.origin(use) == path:
                    reason = f"still imports `{name}`, which {fate(edit, None)}"
                    yield Finding(use.path, use.line, "broken", "removed_name", name, reason, Cause.of(edit, at))
