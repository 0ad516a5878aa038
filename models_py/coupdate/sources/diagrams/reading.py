"""Tells a diagram's format by its content, and reads it."""

import io
import re
import string
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from coupdate.digests import digest
from coupdate.sources.diagrams.boxes import DiagramError, Page
from coupdate.sources.diagrams.documents import Script, bare_plantuml, scripts_in
from coupdate.sources.diagrams.drawio import page_sizes, read_drawio
from coupdate.sources.diagrams.exports import page_of_size, page_with_words
from coupdate.sources.diagrams.packed import MAX_BYTES, Element, inflate, parse_xml
from coupdate.sources.diagrams.svg import read_svg, words_in
from coupdate.sources.diagrams.umlet import read_umlet
from coupdate.sources.text import decode, guess_encoding

MAX_NAMES = 20_000
TOO_MANY_BYTES = f"the file is over the limit of {MAX_BYTES >> 20} MiB"

_UNDECIDED = "a condition that the file does not decide"
_ROOT = re.compile(r"(?s)\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\])?\s*>)\s*+)*+<(?:\w+:)?(\w+)")
_XML_ROOTS = ("svg", "mxfile", "mxGraphModel", "diagram", "umlet_diagram")
_PLANTUML_SOURCE = re.compile(r"<!--SRC=\[([\w-]+)\]-->|<\?plantuml-src ([\w-]+)\?>")
# PlantUML's Base64 has the same digits in another order.
_BASE64 = str.maketrans(
    string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_",
    string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/",
)


class Drawing(NamedTuple):
    format: str  # plantuml, mermaid, drawio, umlet, svg or picture
    pages: list[Page]
    digest: str = ""  # of the diagrams in a text, which edits to the prose around them leave the same
    gap: str | None = None  # why it may show more than its pages have


def read_drawing(content: bytes, *, is_plantuml: bool = False) -> Drawing | None:
    """None if the file holds no class diagram. Raises `DiagramError` if it is damaged or over a limit."""
    if len(content) > MAX_BYTES:
        raise DiagramError(TOO_MANY_BYTES)
    found = _of_png(content) if content.startswith(b"\x89PNG") else _of_text(_text(content), is_plantuml)
    if not (found and (any(found.pages) or found.gap)):
        return None
    if sum(1 + len(box.members) for page in found.pages for box in page) > MAX_NAMES:
        raise DiagramError(f"it shows over {MAX_NAMES:,} names")
    return found._replace(pages=[page for page in found.pages if page])


def _text(content: bytes) -> str:
    return content.decode(guess_encoding(content) or "utf-8", "replace").lstrip("\ufeff")


def _of_text(text: str, is_plantuml: bool) -> Drawing | None:
    root = _ROOT.match(text)
    if not (root and root[1] in _XML_ROOTS):
        return _of_scripts([*scripts_in(text)] or (bare_plantuml(text) if is_plantuml else []))
    if root[1] == "svg":
        return _of_svg(text)
    tree = parse_xml(text)
    return Drawing("drawio", read_drawio(tree)) if root[1].startswith("mx") else Drawing("umlet", [read_umlet(tree)])


def _of_scripts(scripts: Iterable[Script]) -> Drawing | None:
    read = [(script, found) for script in scripts if any((found := script.read()).pages) or found.undecided_line]
    if not read:
        return None
    words = [[line.text.split() for line in script.lines] for script, _ in read]
    pages = [page for _, found in read for page in found.pages]
    gaps = (f"line {found.undecided_line} depends on {_UNDECIDED}" for _, found in read if found.undecided_line)
    return Drawing(read[0][0].language, pages, digest(words)[:16], next(gaps, None))


def _of_svg(text: str) -> Drawing | None:
    """The source that a tool has left in it says more than the drawing."""
    if source := _plantuml_in_svg(text):
        found = _embedded(source)
    elif not re.search(r"[<:](?:text|foreignObject)\b|mxfile", text):  # most are icons
        return None
    elif "mxfile" in (source := (root := parse_xml(text)).attributes.get("content", "")):
        found = _embedded(source)
    else:
        return Drawing("svg", [read_svg(root)])
    if not found or len(found.pages) < 2:
        return found
    page = page_with_words(found.pages, words_in(root := parse_xml(text)))
    return found._replace(pages=[page]) if page else Drawing("svg", [read_svg(root)])


def _plantuml_in_svg(text: str) -> str:
    if packed := _PLANTUML_SOURCE.search(text):
        source = decode(inflate((packed[1] or packed[2]).translate(_BASE64)))
        return source if "@start" in source else f"@startuml\n{source}"
    # Older versions wrote it out, with `--` as `- -`.
    comment, end, _ = "".join(re.split(r"[\r\n]@startuml", text, maxsplit=1)[1:]).rpartition("-->")
    return f"@startuml{comment.replace('- -', '--').replace('- -', '--')}" if end else ""


def _of_png(content: bytes) -> Drawing | None:
    """draw.io and PlantUML keep their source in a chunk of text. None if that leaves open which page is shown."""
    if not re.search(rb"[tiz][ET]Xt(?:mxfile|plantuml)\0", content):
        return None
    from PIL import PngImagePlugin

    try:
        image = PngImagePlugin.PngImageFile(io.BytesIO(content))
    except (OSError, SyntaxError, ValueError) as error:
        raise DiagramError(f"the image is truncated or damaged ({error})") from None
    found = _embedded(source := image.info.get("mxfile") or image.info.get("plantuml", ""))
    if not found or len(found.pages) < 2:
        return found
    root = _drawio_in(source)
    page = root and page_of_size(found.pages, page_sizes(root), image.size)
    return found._replace(pages=[page]) if page else None


def _drawio_in(source: str) -> Element | None:
    is_xml = re.match(r"\s*(?:<|%3C)", source)
    return parse_xml(unquote(source) if source.startswith("%") else source) if is_xml else None


def _embedded(source: str) -> Drawing | None:
    """Its lines are not those of the file. PlantUML follows a script with what its preprocessor made of it."""
    if root := _drawio_in(source):
        found = Drawing("drawio", read_drawio(root))
    elif scripts := _of_scripts([*scripts_in(source)][-1:]):
        found = scripts._replace(digest="", gap=scripts.gap and f"its source has {_UNDECIDED}")
    else:
        return None
    for box in (box for page in found.pages for box in page):
        box.title, *box.members = (name._replace(at=name.at._replace(line=None)) for name in (box.title, *box.members))
    return found
