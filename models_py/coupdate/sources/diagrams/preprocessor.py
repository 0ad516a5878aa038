"""Says which lines of a PlantUML script are drawn, as far as the script itself decides that."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from coupdate.sources.diagrams.boxes import LONGEST_LINE, DiagramError, Text
from coupdate.sources.diagrams.conditions import NAME, Value, Variables, both, evaluate, negated
from coupdate.sources.diagrams.packed import MAX_DEPTH

_DIRECTIVE = re.compile(r"\s*!(\w*)(.*)")
_ASSIGNMENT = re.compile(r"\s*!\s*(?:(?:global|local)\s+)?(?P<name>\$?\w+)\s*(?P<if_new>\?)?=(?P<value>.*)")
_MACRO = re.compile(r"\s*(?P<name>\$?\w+)(?P<value>.*)")
_ROUTINE = re.compile(r"(?i)\s*!(?:(?:unquoted|final) +)*(?:procedure|function|definelong)\s+(\$?\w+)")
_ROUTINE_END = re.compile(r"(?i)\s*!end ?(?:procedure|function|definelong)")
_LOOPS = ("while", "foreach")


@dataclass
class _Block:
    """An `!if` with its branches, or a loop. A truth is None if the script does not decide it."""

    is_left: bool | None  # whether it is reached, and no earlier branch was taken
    is_drawn: bool | None = False

    def branch(self, condition: Value) -> None:
        self.is_drawn, self.is_left = both(self.is_left, condition), both(self.is_left, negated(condition))


def drawn_lines(lines: Iterable[Text]) -> Iterator[tuple[Text, bool]]:
    """Those that may be drawn, each with whether it surely is."""
    variables = Variables()
    blocks: list[_Block] = []
    remaining = _without_comments(lines)
    for at in remaining:
        is_drawn = blocks[-1].is_drawn if blocks else True
        if routine := _ROUTINE.match(at.text):
            variables.lose(routine[1])
            if "!return" not in at.text:
                _skip_body(remaining, variables)
        elif directive := _DIRECTIVE.match(at.text):
            _follow(directive[1], directive[2], blocks, variables)
            if is_drawn is not False:
                _define(directive, variables, is_sure=bool(is_drawn))
        elif is_drawn is not False:
            yield at, bool(is_drawn)
        if is_drawn is not False and "%set_variable_value" in at.text:
            variables.forget_all()


def _without_comments(lines: Iterable[Text]) -> Iterator[Text]:
    is_in_comment = False
    for at in lines:
        if is_in_comment:
            is_in_comment = "'/" not in at.text
        else:
            text = re.sub(r"/'.*?'/", "", at.text[:LONGEST_LINE]) + at.text[LONGEST_LINE:]
            is_in_comment = text.lstrip().startswith("/'") and "'/" not in text
            yield from [] if is_in_comment else [at._replace(text=text)]


def _skip_body(lines: Iterator[Text], variables: Variables) -> None:
    """Calls are not followed, so what the body sets is never known."""
    for at in lines:
        if _ROUTINE_END.match(at.text):
            return
        if assignment := _ASSIGNMENT.match(at.text):
            variables.lose(assignment["name"])


def _follow(word: str, rest: str, blocks: list[_Block], variables: Variables) -> None:
    """Enter or leave a branch."""
    if word in ("if", "ifdef", "ifndef", *_LOOPS):
        if len(blocks) >= MAX_DEPTH:
            raise DiagramError(f"it nests conditions over {MAX_DEPTH} deep")
        blocks.append(_Block(blocks[-1].is_drawn if blocks else True))
        blocks[-1].branch(_condition(word, rest.strip(), variables))
    elif blocks and word in ("elseif", "else"):
        blocks[-1].branch(evaluate(rest, variables) if word == "elseif" else True)
    elif blocks and word in ("endif", "endwhile", "endfor"):
        blocks.pop()


def _condition(word: str, text: str, variables: Variables) -> Value:
    if word == "ifndef":  # unlike `!ifdef`, it takes no expression
        return negated(variables.is_defined(text)) if NAME.fullmatch(text) else None
    return None if word in _LOOPS else evaluate(text, variables, asks_if_defined=word == "ifdef")


def _define(directive: re.Match[str], variables: Variables, *, is_sure: bool) -> None:
    word, rest = directive.groups()
    if assignment := _ASSIGNMENT.match(directive[0]):
        name = assignment["name"]
        is_set = negated(variables.is_defined(name)) if assignment["if_new"] else True
        if is_set is not False:
            value = evaluate(assignment["value"], variables) if is_set else None
            _set(variables, name, True, value, is_sure=is_sure)
    elif word in ("define", "undef") and (macro := _MACRO.match(rest)):
        text = macro["value"].strip()
        has_macros = "(" in text or any(variables.is_defined(one) is not False for one in NAME.findall(text))
        _set(variables, macro["name"], word == "define", None if has_macros else text, is_sure=is_sure)
    elif word.startswith("include") or word in ("theme", *_LOOPS):
        variables.forget_all()


def _set(variables: Variables, name: str, is_defined: bool, value: Value, *, is_sure: bool) -> None:
    if is_sure:
        variables.set(name, is_defined, value)
    else:
        variables.set(name, is_defined if variables.is_defined(name) is is_defined else None)
