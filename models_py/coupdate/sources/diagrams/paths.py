"""Which files may hold a diagram as text, by their names or a glance. Nothing here loads a reader."""

import re

_PLANTUML = re.compile(r"(?i)\.(?:puml|plantuml|pu|iuml|wsd)$")
_DRAWING = re.compile(
    r"(?i)\.(?:mmd|mermaid|drawio|dio|uxf|(?:drawio|dio)\.(?:svg|png|xml))$"
    r"|(?:uml|diagram)[^.]*\.xml$"
)
_DOCUMENT = re.compile(r"(?i)\.(?:md|mdx|markdown|rst|adoc|asciidoc|uml)$|(?:uml|diagram)[^.]*\.txt$")
_EXPORT = re.compile(r"(?i)\.(?:svg|png)$")
_SCRIPT = re.compile(r"classDiagram|(?i:@startuml|[`~:{.\[] *(?:plant|p)?uml)")


def is_drawing(path: str) -> bool:
    """Whether it is the file of a diagram tool."""
    return is_plantuml(path) or bool(_DRAWING.search(path))


def is_plantuml(path: str) -> bool:
    return bool(_PLANTUML.search(path))


def is_document(path: str) -> bool:
    """Whether it is prose, which may have diagrams between its paragraphs."""
    return bool(_DOCUMENT.search(path))


def may_have_script(text: str) -> bool:
    """Whether PlantUML or a Mermaid class diagram may be in it."""
    return bool(_SCRIPT.search(text))


def may_hold_diagram(path: str) -> bool:
    return is_drawing(path) or is_document(path) or bool(_EXPORT.search(path))
