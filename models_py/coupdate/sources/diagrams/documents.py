"""Finds the PlantUML and Mermaid in a text: a file of their own, Markdown, reStructuredText or AsciiDoc."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coupdate.sources.diagrams.boxes import Text
from coupdate.sources.diagrams.paths import may_have_script
from coupdate.sources.diagrams.plantuml import Reading, read_plantuml
from coupdate.sources.diagrams.scripts import read_script

_OPENING = re.compile(
    r"(?i)(?:<(?:div|pre) class=.mermaid.>|%%\{.*\}%% *)?"
    r"(?P<mermaid>(?-i:classDiagram))(?:-v2)?;?\s*(?:%%.*|direction \w+)?$"
    r"|(?:<!--.*)?@startuml\b|(?:[-*+] +|\d+\. +)?(?:```+|~~~+|:::+) *\{?(?:plantuml|puml|uml)\b|\.\. (?:plant)?uml::$"
    r"|(?P<asciidoc>\[plantuml\b)"
)
_CLOSING = re.compile(r"(?i)@enduml|```|~~~|:::+$|</(?:div|pre)>|\{[{%]")
_DELIMITER = re.compile(r"(?:-{4,}|\.{4,})$")


class Script(NamedTuple):
    language: str
    lines: list[Text]

    def read(self) -> Reading:
        if self.language == "mermaid":
            return Reading([read_script(self.lines, is_class_diagram=True)])
        return read_plantuml(self.lines)


def scripts_in(text: str) -> Iterator[Script]:
    if not may_have_script(text):
        return
    lines = list(_lines(text))
    start, margin = 0, None
    while start < len(lines):
        line = lines[start].text
        start += 1
        if line.strip() and margin is not None and _indent(line) <= margin:
            margin = None
        if line.lstrip().startswith(".. "):  # a directive of reStructuredText holds the lines that are indented more
            margin = _indent(line)
        if opening := _OPENING.match(line.strip()):
            end = _end(lines, start, margin, is_delimited=bool(opening["asciidoc"]))
            yield Script("mermaid" if opening["mermaid"] else "plantuml", lines[start:end])
            start = end


def bare_plantuml(text: str) -> list[Script]:
    """All of a PlantUML file that has no start mark, as one that others include."""
    return [] if re.search(r"(?i)@start", text) else [Script("plantuml", list(_lines(text)))]


def _lines(text: str) -> Iterator[Text]:
    """Without Markdown's marks of quotation. Among line feeds, a lone return ends a line that git does not count."""
    for number, written in enumerate(text.split("\n" if "\n" in text else "\r"), 1):
        for line in written.rstrip().split("\r"):
            yield Text(re.sub(r"^(?: *>)+", "", line).rstrip().expandtabs(), number)


def _end(lines: list[Text], start: int, margin: int | None, *, is_delimited: bool) -> int:
    """AsciiDoc closes a block with the line that opened it, which is next to the block's first."""
    nearby = lines[start : start + 1] if is_delimited else lines[max(start - 2, 0) : start - 1]
    delimiter = next((one.text for one in nearby if _DELIMITER.match(one.text)), None)
    for end in range(start + is_delimited, len(lines)):
        line = lines[end].text
        is_outside = margin is not None and line.strip() and _indent(line) <= margin
        if is_outside or line == delimiter or _CLOSING.match(line.strip()):
            return end
    return len(lines)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
