"""Makes a class and its members of the lines of text in a box, whichever tool drew it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from coupdate.errors import CoupdateError
from coupdate.sources.diagrams.spelling import Spelling

LONGEST_LINE = 500

Area = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

_WORD = r"[^\W\d]\w*"
_STEREOTYPE = re.compile(r"[<«‹]<[^<>]*>[>»›]|«[^«»]*»|\{[^{}]*\}")
_MARKUP = re.compile(r"</?(?:[biu]|font|color|size|back|img)\b[^<>]*>|<[&$][^<>]*>|\[\[.*?\]\]|\*\*|\"\"")
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|(?<=\w)~[^~]*~+")
_KEYWORDS = re.compile(r"^(?:(?:public|abstract|static|final|class|interface|enum|struct|trait|record)\s+)+(?=\w)")
_TITLE = re.compile(rf"(?:{_WORD}(?:\.|::|\\))*({_WORD}(?: {_WORD}){{0,2}})(?: ?\([^()]+\))?")
_LABEL = re.compile(r"(?i)(?:attributes|fields|properties|methods|operations|constructors|interface|abstract|enum\w*)")
_ELLIPSIS = re.compile(r"[-+#~ (]*(?:\.\.\.|…|etc\b)[.) ]*|.*\b(?:getters|setters|omitted)\b.*", re.IGNORECASE)
_RULE = re.compile(r"(--|\.\.|==|__)(?:.*\s\1|[-.=_]*)|-\.*")
_PRIMITIVE = re.compile(r"void|u?int\d*|long|short|char|byte|float\d*|double|bool(?:ean)?|str(?:ing)?|error|any")
_SENTENCE = re.compile(r"\w \w+\.$")
_PRIVATE = re.compile(r"\s*(?:-|private\b)")
_CODE = re.compile(rf"\w\(.*\)|^\s*[-+#~]?\s*{_WORD}\s*:\s*\S+\s*$|^\s*[+#]\s*\w")


class DiagramError(CoupdateError):
    """One diagram cannot be read. Callers with many report it and go on."""


class Text(NamedTuple):
    """A line as the diagram has it: at a line of its source, or in an area of its picture."""

    text: str
    line: int | None = None
    area: Area | None = None


class Name(NamedTuple):
    name: str
    kind: Literal["class", "method", "field"]
    at: Text

    @property
    def spelling(self) -> Spelling:
        return Spelling.of(self.name, is_hidden=self.kind == "field" and bool(_PRIVATE.match(self.at.text)))


@dataclass
class Box:
    title: Name
    members: list[Name] = field(default_factory=list)
    is_partial: bool = False  # it says that it leaves members out
    _is_in_brackets: bool = False

    def add(self, at: Text) -> None:
        """Take a line below the title."""
        text = _plain(at.text)
        is_continued = self._is_in_brackets and "(" not in text and not text.startswith(("+", "-", "#"))
        self._is_in_brackets = text.count("(") + is_continued > text.count(")")
        if is_continued:
            return
        if _ELLIPSIS.fullmatch(text):
            self.is_partial = True
        elif not (_RULE.fullmatch(text) or (text.istitle() and _LABEL.fullmatch(text))):
            self.members += _members(text, at)


Page = list[Box]  # one diagram of a file that may hold several


def title_in(at: Text) -> Name | None:
    """The class that a line names, without its package, stereotype and type parameters."""
    text = _KEYWORDS.sub("", _without_type_arguments(_plain(at.text)).strip("/_* "))
    found = _TITLE.fullmatch(text)
    return Name(found[1], "class", at) if found and not _LABEL.fullmatch(found[1]) else None


def box_of(lines: Iterable[Text]) -> Box | None:
    """The first line that is more than a stereotype or an icon must be the title."""
    box = None
    for at in lines:
        if box:
            box.add(at)
        elif title := title_in(at):
            box = Box(title)
        elif len(text := _plain(at.text)) > 1 and not _LABEL.fullmatch(text.strip("<>«»/_ ")):
            return None
    return box


def composed(text: str) -> str:
    """The start of a line, with each accent joined to its letter. A separate accent would end the word."""
    return unicodedata.normalize("NFC", text[:LONGEST_LINE])


def looks_like_code(text: str) -> bool:
    return bool(_CODE.search(composed(text)))


def shows_members(boxes: Sequence[Box]) -> bool:
    """What tells a class diagram from a flowchart, where the format does not."""
    return sum(looks_like_code(member.at.text) for box in boxes for member in box.members) >= 2


def _plain(text: str) -> str:
    return " ".join(_STEREOTYPE.sub(" ", _MARKUP.sub("", composed(text))).split())


def _without_type_arguments(text: str) -> str:
    count = 1
    while count:
        text, count = _TYPE_ARGUMENTS.subn(" ", text)
    return text


def _members(text: str, at: Text) -> list[Name]:
    """People write `name : Type`, `Type name` and `name Type`, and a method has brackets after its name."""
    text = re.sub(r"^[/_](?=[-+#~ ])|.*\boperator\s*[^\w\s:].*|\w+::|\s*(?://|=).*", "", _without_type_arguments(text))
    head, colon, tail = text.partition(":")
    if _PRIMITIVE.fullmatch(head.strip("-+#~ ")) and re.search(_WORD, tail) and not _PRIMITIVE.match(tail.strip()):
        head, colon = tail, ""
    if "(" in head:
        called = re.search(rf"({_WORD})[?!]? *$", head.partition("(")[0])
        return [Name(called[1], "method", at)] if called else []
    lists = [re.findall(_WORD, part) for part in head.split(",")]
    if not lists[0] or len(lists[0]) > 5 or any(len(words) > 1 for words in lists[1:]) or _SENTENCE.search(text):
        return []
    first, last = lists[0][0], lists[0][-1]
    is_type_last = _PRIMITIVE.fullmatch(last) or (first[0].islower() and last[0].isupper() and not last.isupper())
    if not colon and len(lists[0]) == 2 and is_type_last and len(first) > 1 and not _PRIMITIVE.fullmatch(first):
        return [Name(first, "field", at)]
    return [Name(words[-1], "field", at) for words in lists if words]
