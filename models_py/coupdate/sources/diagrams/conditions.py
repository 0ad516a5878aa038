"""Works out the expressions of PlantUML's preprocessor that hold only literals, variables, comparisons and logic."""

import operator
import re
from collections.abc import Callable
from typing import Any

Value = int | str | None  # None if it cannot be told

_MOST_TOKENS = 200  # which also bounds the nesting
_TOKEN = re.compile(r"""\s*("[^"]*"|'[^']*'|-\d+|[$%]?\w+|&&|\|\||[=!<>]=|\S)""")
NAME = re.compile(r"\$?[^\W\d]\w*")
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_BINDING = {"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 4, ">": 4, "<=": 4, ">=": 4}


class Variables:
    def __init__(self) -> None:
        self._known: dict[str, tuple[bool | None, Value]] = {}  # whether each is defined, and as what
        self._lost: set[str] = set()
        self._are_all_known = True

    def is_defined(self, name: str) -> bool | None:
        return self._state(name)[0]

    def value(self, name: str) -> Value:
        """To PlantUML, a name that is not defined is a string."""
        is_defined, value = self._state(name)
        return name if is_defined is False and name not in ("true", "false") else value

    def set(self, name: str, is_defined: bool | None, value: Value = None) -> None:
        self._known[name] = is_defined, value

    def lose(self, name: str) -> None:
        """From here on, it may change at any line."""
        self._lost.add(name)

    def forget_all(self) -> None:
        """Lines that are out of sight may have set any."""
        self._known, self._are_all_known = {}, False

    def _state(self, name: str) -> tuple[bool | None, Value]:
        if name in self._lost:
            return None, None
        return self._known.get(name, (False if self._are_all_known else None, None))


def evaluate(expression: str, variables: Variables, *, asks_if_defined: bool = False) -> Value:
    """In an `!ifdef`, a name stands for whether it is defined."""
    tokens = _TOKEN.findall(expression.strip())
    if len(tokens) > _MOST_TOKENS:
        return None
    parser = _Parser(tokens, variables, asks_if_defined)
    try:
        value = parser.expression()
    except ValueError:
        return None
    return None if parser.tokens else value


def negated(value: Value) -> bool | None:
    return None if value is None else not value


def both(one: Value, other: Value) -> bool | None:
    return False if negated(one) or negated(other) else None if None in (one, other) else True


def _combined(sign: str, left: Value, right: Value) -> bool | None:
    if sign in ("&&", "||"):
        return both(left, right) if sign == "&&" else negated(both(negated(left), negated(right)))
    if left is None or right is None:
        return None
    if isinstance(left, str) or isinstance(right, str):
        left, right = (one if isinstance(one, str) else f"{one:d}" for one in (left, right))
    return _COMPARISONS[sign](left, right)


class _Parser:
    """Raises `ValueError` at anything else, such as arithmetic or a call of the file's own function."""

    def __init__(self, tokens: list[str], variables: Variables, asks_if_defined: bool) -> None:
        self.tokens, self._variables, self._asks_if_defined = tokens[::-1], variables, asks_if_defined

    def expression(self, above: int = 0) -> Value:
        value = self._operand()
        while self.tokens and _BINDING.get(self.tokens[-1], 0) > above:
            sign = self._take()
            value = _combined(sign, value, self.expression(_BINDING[sign]))
        return value

    def _operand(self) -> Value:
        token = self._take()
        if token == "(":
            value = self.expression()
            self._take(")")
            return value
        if token == "!" and self._asks_if_defined:
            return negated(self._operand())
        if token in ("%true", "%false"):
            self._take("(")
            self._take(")")
            return token == "%true"
        if token == "%not":
            return negated(self._operand())
        if token == "%variable_exists":
            return self._variables.is_defined(name) if isinstance(name := self._operand(), str) else None
        if NAME.fullmatch(token):
            return self._variables.is_defined(token) if self._asks_if_defined else self._variables.value(token)
        return token[1:-1] if len(token) > 1 and token[0] in "\"'" else int(token)

    def _take(self, expected: str | None = None) -> str:
        if not self.tokens or expected not in (None, self.tokens[-1]):
            raise ValueError(expected)
        return self.tokens.pop()
