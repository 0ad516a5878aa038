"""Decides whether a name in a diagram stands for the definition that a change takes away."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken.findings import Cause, Finding, fate
from coupdate.ranking.broken.pictures import Picture
from coupdate.ranking.broken.removals import Removal
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.diagrams.boxes import Box, DiagramError, Name, Page, Text
from coupdate.sources.diagrams.definitions import Definition, read_definitions, types_named_in
from coupdate.sources.diagrams.paths import is_plantuml
from coupdate.sources.diagrams.reading import read_drawing
from coupdate.sources.diagrams.spelling import Spelling, is_universal, key
from coupdate.sources.parsing.languages import language_of

_MOST_TYPES = 20  # among a class and its bases

Pieces = dict[str, list[Definition]]  # what each file has of a class, by its path before the change


def lost_names(
    tree: Tree, removed: Sequence[Removal], paths: Collection[str], pictures: Mapping[str, Picture]
) -> Iterator[Finding]:
    """A name that is on no line of its file has line 0, unless the change edits that file."""
    diagrams = {path: [_page_of(picture)] for path, picture in pictures.items()}
    for path, content in tree.contents(paths).items():
        with suppress(DiagramError):  # `report stale-diagrams` says what is wrong with it
            if drawing := read_drawing(content, is_plantuml=is_plantuml(path)):
                diagrams[path] = drawing.pages
    code = _Code(tree)
    for path, pages in diagrams.items():
        for page in pages if tree.role_of(path) != "changelog" else ():
            for removal, box, shown in ((one, *found) for one in removed for found in _namesakes(page, one)):
                if code.is_lost(box, shown, removal) and (tie := code.tie(page, box, removal)):
                    level: Level = tie if removal.successor and shown.at.line else "likely"
                    name = shown.name if shown is box.title else f"{box.title.name}.{shown.name}"
                    reason = f"still shows `{name}`, which {fate(removal.edit, removal.successor)}"
                    line, cause = shown.at.line or int(path in tree.edit_of), Cause.of(removal.edit, removal.old.line)
                    yield Finding(path, line, level, "outdated_diagram", removal.old.spelling, reason, cause)


def _page_of(picture: Picture) -> Page:
    page: Page = []
    for name, kind in picture.names:
        if kind == "class":
            page.append(Box(Name(name, kind, Text(name))))
        else:
            page[-1].members.append(Name(name, kind, Text(name)))
    return page


def _namesakes(page: Page, removal: Removal) -> Iterator[tuple[Box, Name]]:
    old, spelling = removal.old, Spelling.of(removal.old.name)
    for box in page:
        if old.kind == "type":
            yield from [(box, box.title)] if key(box.title.name) == key(old.name) else []
        else:
            yield from ((box, member) for member in _members(box) if member.spelling.matches(spelling))


def _members(box: Box) -> list[Name]:
    return [one for one in box.members if not (one.kind == "method" and is_universal(one.name, box.title.name))]


class _Code:
    """The classes of the tree, before and after the change."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._definitions, self._edited_files = cache(self._read), cache(self._scan_edited)

    def is_lost(self, box: Box, shown: Name, removal: Removal) -> bool:
        old, name = removal.old, _class_name(box, removal)
        before = self._lineage(name, box, old=True)
        if old.path not in before:
            return False
        after = [one for found in self._lineage(name, box, old=False).values() for one in found]
        if shown is box.title:
            return not any(one.kind == "class" and key(one.name) == key(name) for one in after)
        has_class = any(one.kind == "class" for one in after)  # if not, the class itself is told of
        had = [one for one in _own(before[old.path]) if key(one.name) == key(old.name)]
        if not has_class or not any(shown.spelling.matches(one.spelling) for one in had):
            return False
        if old.is_override and not removal.successor:  # it is inherited now
            return False
        return not any(shown.spelling.matches(one.spelling) for one in _own(after))

    def tie(self, page: Page, box: Box, removal: Removal) -> Level | None:
        """How sure it is that the box shows this class, and not another thing of its name."""
        had = [one for found in self._lineage(_class_name(box, removal), box, old=True).values() for one in found]
        members, matched = len(_members(box)), _fit(box, had)
        if members > 1 and matched * 4 < members:
            return None
        if matched >= 2:
            return "broken"
        others = [other.title.name for other in page if other is not box and other.title.name.isidentifier()]
        self._tree.search(others)
        known = 1 + sum(bool(self._files(name, old=True)) for name in others)
        return "likely" if known >= 3 or known * 2 + matched > len(page) else None

    def _lineage(self, name: str, box: Box, *, old: bool) -> Pieces:
        """The class and its bases. Of several classes with the name, it is the one that had most of the box."""
        earlier = self._pieces(name, old=True)
        fits = {
            path: _fit(box, found)
            for path, found in earlier.items()
            if any(one.kind == "class" and one.sort != "open" for one in found)
        }
        others = {path for path, fit in fits.items() if fit < max(fits.values())}
        found = {path: [*own] for path, own in self._pieces(name, old=old).items() if path not in others}
        seen = {name}
        while len(seen) < _MOST_TYPES and (
            bases := {one.name for own in found.values() for one in own if one.kind == "base"} - seen
        ):
            seen |= bases
            self._tree.search(bases)
            for path, own in (piece for base in bases for piece in self._pieces(base, old=old).items()):
                found.setdefault(path, []).extend(one for one in own if one.kind != "class")
        return found

    def _pieces(self, name: str, *, old: bool) -> Pieces:
        found = {
            path if old else self._tree.old_path(path): [
                one for one in self._definitions(path, old) if key(one.owner) == key(name)
            ]
            for path in self._files(name, old=old)
        }
        return {path: own for path, own in found.items() if own}

    def _files(self, name: str, *, old: bool) -> list[str]:
        """Those that may define or extend the type."""
        tree = self._tree
        hits = tree.hits(name) if name.isidentifier() else {}
        paths = [path for path in hits if path not in tree.edit_of and language_of(path).is_source]
        tree.load(paths)
        texts = {path: "\n".join(tree.line(path, line) for line in hits[path]) for path in paths}
        named = [path for path, text in texts.items() if key(name) in types_named_in(text)]
        return [*self._edited_files(old).get(key(name), ()), *named]

    def _scan_edited(self, old: bool) -> dict[str, list[str]]:
        """The change's own files, by the key of each type that they may define or extend."""
        found = defaultdict(list)
        for path in self._tree.old_edit_of if old else self._tree.edit_of:
            for type_key in types_named_in(self._tree.text(path, old=old)) if language_of(path).is_source else ():
                found[type_key].append(path)
        return found

    def _read(self, path: str, old: bool) -> list[Definition]:
        return read_definitions(path, self._tree.text(path, old=old)) or []


def _class_name(box: Box, removal: Removal) -> str:
    """As the code spells it, if the change tells."""
    old = removal.old
    name = old.name if old.kind == "type" or not old.owner else old.owner.name
    return name if key(name) == key(box.title.name) else box.title.name


def _own(definitions: Sequence[Definition]) -> list[Definition]:
    """A change may be half done, so a use of a name does not show that the class has it."""
    return [one for one in definitions if one.kind in ("method", "field")]


def _fit(box: Box, definitions: Sequence[Definition]) -> int:
    spellings = {one.spelling for one in _own(definitions)}
    return sum(any(map(member.spelling.matches, spellings)) for member in _members(box))
