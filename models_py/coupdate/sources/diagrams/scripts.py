"""Reads a class diagram in PlantUML or Mermaid. The two spell classes, members and arrows nearly alike."""

import re
from collections.abc import Iterable, Iterator

from coupdate.sources.diagrams.boxes import Box, Page, Text, box_of, composed

_NAME = r'"[^"]+"|`[^`]+`|\w++(?:(?:\.|\\\\?)\w++)*+'
_DECLARATION = re.compile(
    r"(?i)[-+#~]?(?P<word>(?:abstract\s+|static\s+)?class|abstract|interface|enum|annotation|struct|protocol|exception"
    rf"|record|dataclass|metaclass|entity)\s+(?P<name>(?:\w+::)*(?:{_NAME}))(?:\s*<[^<>]*>|~\S*~)?"
    rf"(?:\s+as\s+(?P<alias>{_NAME}))?(?P<rest>.*)"
)
_END = r"(?:<\|?|\|?>|[*o#x+^}{()|]{1,2})?"
_ARROW = re.compile(
    rf'(?P<one>{_NAME})(?:::\w+|~\S*~)?\s*(?:"[^"]*"\s*)?'
    rf"(?P<arrow>{_END}[-.=]++(?:\[[^\]]*\]|[a-zA-Z]{{1,5}}(?=[-.=])){{0,2}}[-.=]*+(?:[ox](?!\w)|\|?>|[*#+^{{()|]{{0,2}}))"
    rf'\s*(?:"[^"]*"\s*(?=["`\w]))?(?P<other>{_NAME})(?:::\w+|~\S*~)?\s*(?:[:#].*)?'
)
_MEMBER = re.compile(rf"(?P<name>{_NAME})(?:~\S*~)?\s*:(?!:)(?P<member>.*)")
_NO_CLASS = re.compile(
    rf"(?i)(?:note|package|namespace|circle|diamond|object|map|json)\s+({_NAME})?(?:.*\bas\s+(\w+))?"
)
_HIDING = re.compile(rf"(?i)(?:hide|remove)\s+(?:({_NAME})\s*)??(members|methods|fields|attributes)?")
_HIDDEN_KINDS = (
    *((word, "method") for word in ("members", "methods")),
    *((word, "field") for word in ("members", "fields", "attributes")),
)
_OTHER_KIND = re.compile(r"(?i)(?:participant|actor|usecase|component|state|activate|boundary|control)\s+[^-.<:\s]|\[")
_SETTING = re.compile(r"(?i)(?:title|accTitle|accDescr|style|classDef|cssClass|click|link|skinparam)\b(?! *:? *[-+#])")
# What opens lines that are no part of the model, and what closes them.
_ASIDES = [
    (re.compile(opening, re.IGNORECASE), re.compile(closing, re.IGNORECASE))
    for opening, closing in (
        (r'[rh]?note\s+(?![^"]*")(?!.*(?<!:):(?!:))', r"end ?[rh]?note"),
        (r"legend\b[ a-z]*$|(?:title|header|footer)$", r"end ?(?:legend|title|header|footer)"),
        (r"<style>(?!.*</style>)", r".*</style>"),
        (r"(?:skinparam|sprite|object|map|json|accDescr)\b.*\{$", r"\}"),
    )
]


def read_script(lines: Iterable[Text], *, is_class_diagram: bool) -> Page:
    """Mermaid says what kind of diagram follows. PlantUML leaves that to be told from the statements."""
    script = _Script()
    for at in _statements(lines):
        script.read(at)
    is_class_diagram = is_class_diagram or script.has_classes or (script.may_have_classes and not script.has_others)
    return script.shown() if is_class_diagram else []


def _statements(lines: Iterable[Text]) -> Iterator[Text]:
    closing = None
    for at in lines:
        text = re.sub(r"\s%%.*", "", composed(at.text)).strip().removesuffix(";")
        if closing:
            closing = None if closing.match(text) else closing
        elif not (closing := next((end for start, end in _ASIDES if start.match(text)), None)):
            yield from [at._replace(text=text)] if text and not text.startswith(("'", "%%")) else []


class _Script:
    def __init__(self) -> None:
        self.has_classes = self.may_have_classes = self.has_others = False
        self._boxes: dict[str, Box | None] = {}  # by the name that statements use; None for a note or a package
        self._hidden: set[tuple[str | None, str | None]] = set()
        self._open: str | None = None  # the class whose braces are open
        self._is_after_class: str | None = None

    def read(self, at: Text) -> None:
        previous, self._is_after_class = self._is_after_class, None
        if self._open or (previous and at.text.startswith("{")):
            self._body(self._open or previous or "", at if self._open else at._replace(text=at.text[1:]))
        elif (found := _DECLARATION.fullmatch(at.text)) and not _ARROW.fullmatch(at.text):
            self._declare(found, at)
        elif found := _ARROW.fullmatch(at.text):
            self.may_have_classes |= bool(re.search(r"<\||\|>|\*", found["arrow"]))
            self._box(found["one"], at)
            self._box(found["other"], at)
        elif found := _NO_CLASS.match(at.text):
            self._boxes |= dict.fromkeys(name.strip('"') for name in found.groups() if name)
        elif found := _HIDING.fullmatch(at.text):
            self._hidden.add((found[1] and found[1].strip('"'), found[2] and found[2].lower()))
        elif _OTHER_KIND.match(at.text):
            self.has_others = True
        elif _SETTING.match(at.text):
            return
        elif (found := _MEMBER.fullmatch(at.text)) and (box := self._box(found["name"], at)):
            box.add(at._replace(text=found["member"]))

    def shown(self) -> Page:
        boxes = {name: box for name, box in self._boxes.items() if box and (name, None) not in self._hidden}
        for name, box in boxes.items():
            hidden = {kind for word, kind in _HIDDEN_KINDS if {(None, word), (name, word)} & self._hidden}
            box.members = [member for member in box.members if member.kind not in hidden]
        return list(boxes.values())

    def _declare(self, found: re.Match[str], at: Text) -> None:
        is_shared = found["word"].lower() in ("interface", "entity")  # other kinds of diagram have these too
        self.has_classes |= not is_shared
        self.may_have_classes |= found["word"].lower() == "interface" or "{" in found["rest"]
        label, name = found["name"], found["alias"] or found["name"]
        if name.startswith('"') and not label.startswith('"'):
            label, name = name, label
        self._boxes[name.strip('"`')] = self._titled(name, label, at)
        _, brace, body = re.sub(r'\[\[.*?\]\]|"[^"]*"', "", found["rest"]).partition("{")
        if brace:
            self._body(name, at._replace(text=body))
        else:
            self._is_after_class = name

    def _titled(self, name: str, label: str, at: Text) -> Box | None:
        """An arrow or an earlier declaration may have brought the class in already."""
        box = box_of(at._replace(text=line) for line in label.strip('"`').split("\\n"))
        if box and (earlier := self._boxes.get(name.strip('"`'))):
            box.members, box.is_partial = earlier.members, earlier.is_partial
        return box

    def _body(self, name: str, at: Text) -> None:
        is_closed = at.text.count("}") > at.text.count("{")
        self._open = None if is_closed else name
        if box := self._boxes.get(name.strip('"`')):
            for text in (at.text.rpartition("}")[0] if is_closed else at.text).split(";"):
                box.add(at._replace(text=text))

    def _box(self, written: str, at: Text) -> Box | None:
        name = written.strip('"`')
        if name not in self._boxes:  # a class in a package also goes by its long name
            name = short if (short := name.rpartition(".")[2]) in self._boxes else name
        if name not in self._boxes:
            self._boxes[name] = self._titled(name, name, at)
        return self._boxes[name]
