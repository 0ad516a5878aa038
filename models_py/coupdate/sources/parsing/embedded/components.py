"""The scripts of a Vue or Svelte file, and as statements the names that its template uses."""

import re
from collections.abc import Iterator

from coupdate.sources.parsing.embedded import Code, Numbering

_BLOCK = re.compile(
    r"""(?s)<!--.*?(?:-->|\Z)|<(script|style)\b((?:[^<>"']|"[^"]*"|'[^']*')*+)(?:(?<=/)>|>(.*?)(?:</\1\s*>|\Z))"""
)
_DATA = re.compile(r"""\btype=["'][^"']*json""")
_LOADED = re.compile(r"""\bsrc=("[^"\n]+"|'[^'\n]+')""")
_DIRECTIVE = re.compile(
    r"""\s(?:v-|[:@#])[\w:.\[\]-]++=(?:"([^"]*)"|'([^']*)')|\s(?:use|transition|in|out|animate):(\w+)"""
)
_TAG = re.compile(r"<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)")
# Strings and the keys of objects are matched only to be passed over.
_NAME = re.compile(r"""'[^'\n]*'|"[^"\n]*"|[{,]\s*\w+\s*:|(?<![\w.$#:/@])\$?([^\W\d]\w*(?:\??\.\w+)*)""")
_BOUND = re.compile(
    r"""v-for=["']([^"']*?)\s(?:in|of)\s|\s(?:v-slot|#)[\w:.-]*=["']([^"']*)|\{#each [^{}]*? as ([^()\n]{1,200}?)[(}]"""
    r"|\{(?::then|:catch|@const) (\w+)|\blet:(\w+)|(\w{1,80}|\([\w, ]{0,200}\)) ?=>"
)
_KEYWORD = re.compile("in|of|as|if|else|new|typeof|instanceof|true|false|null|undefined|await|then|const|let|return")


def code_in(text: str) -> Code:
    numbering = Numbering(text)
    for block in _BLOCK.finditer(text):
        if block[1] == "script" and not _DATA.search(block[2]):
            if loaded := _LOADED.search(block[2]):
                yield numbering.line_at(block.start(2) + loaded.start()), f"import {loaded[1]};"
            if block[3]:
                yield from numbering.lines(block.start(3), block[3])
    template = _BLOCK.sub(lambda block: " " * len(block[0]), text)
    own = {word for found in _BOUND.findall(template) for word in re.findall(r"\w+", " ".join(found))}
    # In Vue without `setup`, a template's names are members of the component.
    holder = "this." if "export default" in text and not re.search(r"<script\b[^<>]*\bsetup", text) else ""
    for tag in _TAG.finditer(template):
        yield numbering.line_at(tag.start()), f";{''.join(word[:1].upper() + word[1:] for word in tag[1].split('-'))};"
    for start, end in _expressions(template):
        for name in _NAME.finditer(template, start, end):
            if name[1] and not _KEYWORD.fullmatch(name[1]) and re.split(r"\W", name[1])[0] not in own:
                yield numbering.line_at(name.start(1)), f";{holder}{name[1]};"


def _expressions(template: str) -> Iterator[tuple[int, int]]:
    yield from (found.span(found.lastindex or 0) for found in _DIRECTIVE.finditer(template))
    depth = start = 0
    for brace in re.finditer("[{}]", _DIRECTIVE.sub(lambda found: " " * len(found[0]), template)):
        if brace[0] == "{":
            depth, start = depth + 1, start if depth else brace.end()
        elif depth and not (depth := depth - 1):
            yield start, brace.start()
