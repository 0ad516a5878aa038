"""Diagrams that show a class or a member which the change renames or removes."""

from collections.abc import Iterator, Sequence

from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.removals import Removal
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.diagrams.paths import is_document, is_drawing, may_have_script

_MARKS = ("classDiagram", "startuml", "startUML", "plantuml", "PlantUML", "puml", "uml")


def words_to_search(removed: Sequence[Removal]) -> set[str]:
    """These lead to the diagrams in documents, however they spell a name. They share the search for the names."""
    return {*_MARKS} if any(map(_may_be_shown, removed)) else set()


def outdated_diagrams(tree: Tree, removed: Sequence[Removal]) -> Iterator[Finding]:
    """Without a diagram in the tree, no reader is loaded."""
    if not (lost := [*filter(_may_be_shown, removed)]):
        return
    named = {path for word in {*_MARKS, *(one.old.name for one in lost)} for path in tree.hits(word)}
    paths = {path for path in named if is_document(path) and may_have_script(tree.text(path))}
    paths |= {path for path in named if path.lower().endswith(".svg")} | {*filter(is_drawing, tree.files)}
    pictures = {path: picture for path, picture in tree.pictures().items() if tree.has_blob(path, picture.blob_id)}
    if paths or pictures:
        from coupdate.ranking.broken.shown import lost_names

        yield from lost_names(tree, lost, paths, pictures)


def _may_be_shown(removal: Removal) -> bool:
    old = removal.old
    return old.defines and not removal.has_left_package and (old.kind == "type" or old.owner is not None)
