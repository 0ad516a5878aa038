"""The headings of a document, the keys of a settings file, and the anchors by which links name them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from coupdate.sources.parsing.languages import Language

_MARKED = re.compile(r" {0,3}(#{1,6}|={1,6})[ \t]+(.+?)(?: +[#=]+)?")
UNDERLINE = re.compile(r"([=\-~^\"`*+#])\1{2,}")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_LONGEST_TITLE = 300
_LONGEST_LINE = 2000


class Key(NamedTuple):
    names: tuple[str, ...]  # its own, after those of the keys around it
    first: int
    last: int
    value: str  # as it is written, if that is short
    mapping: int  # the same for keys that stand side by side


def headings(lines: list[str], has_fences: bool) -> Iterator[tuple[int, str]]:
    lines = [line.rstrip() for line in lines]
    for number, line in prose_lines(lines, has_fences):
        below, above = "".join(lines[number : number + 1]), lines[number - 2] if number > 1 else ""
        if not (line.lstrip(" ").startswith(("#", "=")) or (line and UNDERLINE.match(below))):
            continue
        if marked := _MARKED.fullmatch(line[:_LONGEST_TITLE]):
            if has_fences or not line.startswith(" "):
                yield number, marked[2]
        elif _underlines(below, line.strip() if above == below else line) and not (has_fences and below[0] in "`~"):
            yield number, line.strip()


def prose_lines(lines: list[str], has_fences: bool) -> Iterator[tuple[int, str]]:
    """Those outside front matter and fenced code, with their numbers."""
    has_front_matter = has_fences and lines[0] in ("---", "+++") and lines[0] in lines[1:]
    start, fence = lines.index(lines[0], 1) + 1 if has_front_matter else 0, ""
    for number, line in enumerate(lines[start:], start + 1):
        found = _FENCE.match(line) if has_fences else None
        if not (found or fence):
            yield number, line
        elif found and not fence:
            fence = found[1]
        elif found and found[1].startswith(fence) and not found[2].strip():
            fence = ""


def _underlines(line: str, title: str) -> bool:
    is_long_enough = len(line) >= len(title) or line.startswith(("=", "-"))
    return bool(is_long_enough and UNDERLINE.fullmatch(line) and title[:1].strip() and not UNDERLINE.fullmatch(title))


def keys(text: str, language: Language) -> Iterator[Key]:
    """In the order of their first lines."""
    from coupdate.sources.parsing import syntax

    source = text.replace("\r\n", "\n").encode()
    captures = syntax.capture(source, language, syntax.deadline_for(source)) or {}
    around: list[tuple[int, tuple[str, ...]]] = [(len(source) + 1, ())]
    for node in sorted(captures.get("key", ()), key=lambda node: node.start_byte):
        holder = node.parent or node
        while around[-1][0] <= node.start_byte:
            around.pop()
        name = source[node.start_byte : node.end_byte][:_LONGEST_TITLE].decode(errors="replace").strip("\"'")
        around.append((holder.end_byte, (*around[-1][1], name)))
        lines = holder.start_point[0] + 1, holder.end_point[0] + bool(holder.end_point[1])
        value = source[node.end_byte : holder.end_byte] if holder.end_byte - node.end_byte < _LONGEST_TITLE else b""
        yield Key(around[-1][1], *lines, value.decode(errors="replace").lstrip(" :="), (holder.parent or holder).id)


def anchors(text: str, language: Language) -> dict[str, int]:
    """Each anchor, as `plain_anchor` spells it, with its line."""
    markup, lines = language.markup, text.split("\n")
    found: dict[str, int] = {}
    if markup.anchors == "pointer":
        escaped = (
            (key, [name.replace("~", "~0").replace("/", "~1") for name in key.names]) for key in keys(text, language)
        )
        found |= {plain_anchor("/" + "/".join(names)): key.first for key, names in escaped}
    elif markup.anchors:
        seen = Counter[str]()
        for number, title in headings(lines, markup.has_fences):
            anchor = slug(title) if markup.anchors == "slug" else plain_anchor(title)
            found[f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor] = number
            seen[anchor] += 1
    written = re.compile(markup.own_anchor).finditer
    for number, line in enumerate(lines if markup.own_anchor else (), 1):
        for one in written(line, 0, _LONGEST_LINE):
            found[plain_anchor(one[one.lastindex or 0])] = number
    return found


def slug(title: str) -> str:
    """The anchor that GitHub gives a heading."""
    shown = re.sub(r"!?\[([^\[\]]*)\](?:\([^()]*\)|\[[^\[\]]*\])|\s*\{ *:? *#[^{}]*\}$", r"\1", title)
    shown = re.sub(r"(`[^`]*`)|</?[a-zA-Z][^<>]*>|&\w+;", r"\1", shown)
    kept = (one for one in shown.strip().lower() if one in "-_ " or category(one)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def plain_anchor(written: str) -> str:
    return " ".join(written.lower().split())
