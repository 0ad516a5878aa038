"""Opens XML and compressed text that anyone may have written, within limits."""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from defusedxml import DefusedXmlException, ElementTree

from coupdate.sources.diagrams.boxes import DiagramError

MAX_BYTES = 16 << 20
MAX_DEPTH = 200
MAX_ELEMENTS = 200_000


@dataclass(eq=False)
class Element:
    tag: str  # without its namespace
    attributes: dict[str, str]
    line: int
    content: list["Element | str"] = field(default_factory=list)

    @property
    def children(self) -> list["Element"]:
        return [one for one in self.content if isinstance(one, Element)]

    @property
    def text(self) -> str:
        return "".join(one if isinstance(one, str) else one.text for one in self.content)

    def each(self, *tags: str) -> Iterator["Element"]:
        """The outermost elements of these names, which may be this one."""
        if self.tag in tags:
            yield self
        else:
            yield from (found for child in self.children for found in child.each(*tags))


def parse_xml(text: str) -> Element:
    """Unlike ElementTree's, these elements know their lines."""
    builder = _Builder()
    # Nothing may precede the declaration. Putting the blank lines behind it keeps the others' numbers.
    text = re.sub(r"\A(\s+)(<\?xml[^>]*>)", r"\2\1", text)
    try:
        builder.parser.feed(text)
        builder.parser.close()
    except DefusedXmlException:
        raise DiagramError("it declares XML entities, which are never resolved") from None
    except ElementTree.ParseError as error:
        raise DiagramError(f"it is not valid XML, or is cut short: {error}") from None
    return builder.open[0].children[0]


def inflate(encoded: str, limit: int = MAX_BYTES) -> bytes:
    """Base64 of a raw deflate stream."""
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        content = stream.decompress(base64.b64decode(encoded + "=="), limit + 1)
    except (ValueError, zlib.error):
        raise DiagramError("its compressed content is damaged") from None
    if len(content) > limit:
        raise DiagramError(f"its content unpacks to over {MAX_BYTES >> 20} MiB")
    return content


class _Builder:
    def __init__(self) -> None:
        self.parser = ElementTree.XMLParser(target=self)
        self.open = [Element("", {}, 0)]
        self._count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if len(self.open) > MAX_DEPTH or self._count > MAX_ELEMENTS:
            raise DiagramError(f"it has over {MAX_ELEMENTS:,} elements, or nests them over {MAX_DEPTH} deep")
        element = Element(tag.rpartition("}")[2], attributes, self.parser.parser.CurrentLineNumber)
        self.open[-1].content.append(element)
        self.open.append(element)

    def end(self, tag: str) -> None:
        self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].content.append(text)

    def close(self) -> Self:
        return self
