"""Makes symbols and calls of a query's captures, the same way for every language."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from coupdate.sources.parsing.languages import Language
from coupdate.sources.parsing.syntax import Captures, is_keyword

MAX_NAME_BYTES = 200

Span = tuple[int, int]
# (name, kind, role), and (caller, callee, is_call), where code outside any routine has no caller.
Symbols = dict[tuple[str, str, str], int]
Calls = dict[tuple[str | None, str, bool], int]

# A name that several patterns capture counts as the last of them in this list.
_NAME_CAPTURES = (
    "name",
    "reference.data",
    "reference.type",
    "reference.routine",
    "call",
    "assigned",
    "label",
    "local",
    "variable",
    "definition.data",
    "definition.type",
    "signature",
    "declaration.routine",
    "definition.routine",
)
_SPAN_CAPTURES = ("routine", "scope", "external", "ignore")
_MEANINGS = {
    "name": ("data", "reference"),
    "call": ("routine", "reference"),
    "construction": ("routine", "reference"),
    "signature": ("routine", "declaration"),
    "assigned": ("data", "definition"),
    "variable": ("data", "definition"),
} | {name: (name.split(".")[1], name.split(".")[0]) for name in _NAME_CAPTURES if "." in name}
# Strings and comments are matched only to be passed over.
_TOKEN = re.compile(rb'"(?:[^"\\]|\\.)*"?|//.*|(?<![\w$\'])([A-Za-z_]\w*)(!?\()?')


class _Context(NamedTuple):
    """What surrounds a stretch of source."""

    scope: int | None = None  # where the outermost scope starts
    routine: str | None = None
    is_external: bool = False
    is_ignored: bool = False


def spans(captures: Captures, name: str) -> Iterator[Span]:
    return map(attrgetter("byte_range"), captures.get(name, ()))


def read_symbols(source: bytes, captures: Captures, language: Language) -> tuple[Symbols, Calls]:
    named: dict[Span, str] = {}
    for name in _NAME_CAPTURES:
        named.update(zip(spans(captures, name), repeat(name)))
    bounds, contexts = _contexts(source, captures, _name_routines(captures, named), language.affixes)

    uses = Counter([(bisect_right(bounds, start), source[start:end], name) for (start, end), name in named.items()])
    for start, end in spans(captures, "construction"):
        uses[bisect_right(bounds, start), source[start:end], "construction"] += 1
    found = [
        (contexts[at], word.decode(errors="replace").strip(language.affixes), name, n)
        for (at, word, name), n in uses.items()
        if 0 < len(word) <= MAX_NAME_BYTES and not contexts[at].is_ignored and name != "label"
    ]
    for start, end in spans(captures, "unparsed"):
        context = contexts[bisect_right(bounds, start)]
        found += [
            (context, word.decode(), "call" if bracket else "name", 1)
            for word, bracket in _TOKEN.findall(source, start, end)
            if 0 < len(word) <= MAX_NAME_BYTES and not is_keyword(word.decode(), language)
        ]
    return _count(found)


def _count(found: list[tuple[_Context, str, str, int]]) -> tuple[Symbols, Calls]:
    """Leaves out parameters and local variables, which mean nothing to another file."""
    local = {
        (context.scope, word)
        for context, word, name, _ in found
        if name == "local" or (name == "variable" and context.scope is not None)
    }
    symbols: Symbols = {}
    calls: Calls = {}
    for context, word, name, n in found:
        if not word:
            continue
        if name in ("name", "call", "assigned", "variable", "local") and (context.scope, word) in local:
            continue
        kind, role = _MEANINGS[name]
        if context.is_external and name == "variable":
            role = "declaration"
        symbol = word, kind, role
        symbols[symbol] = symbols.get(symbol, 0) + n
        # A bare name may be a routine too: a callback, or a Pascal function without parameters.
        if role == "reference" and (kind == "routine" or (name == "name" and word != context.routine)):
            call = context.routine, word, kind == "routine"
            calls[call] = calls.get(call, 0) + n
    return symbols, calls


def _name_routines(captures: Captures, named: dict[Span, str]) -> dict[Span, Span]:
    """The name of each routine is the first one in it; a signature there is a definition."""
    names = sorted({*spans(captures, "signature"), *spans(captures, "definition.routine")})
    routines = {}
    for start, end in spans(captures, "routine"):
        at = bisect_right(names, (start, start))
        if at < len(names) and names[at][1] <= end:
            routines[start, end] = names[at]
            named[names[at]] = "definition.routine"
    return routines


def _contexts(
    source: bytes, captures: Captures, routines: dict[Span, Span], affixes: str
) -> tuple[list[int], list[_Context]]:
    """Cuts the source at `bounds`: `contexts[bisect_right(bounds, byte)]` surrounds a byte."""
    nested = sorted((start, -end, name) for name in _SPAN_CAPTURES for start, end in spans(captures, name))
    bounds: list[int] = []
    contexts = [_Context()]
    stack = [(len(source) + 2, contexts[0])]
    for start, minus_end, name in [*nested, (len(source) + 1, -len(source) - 1, "ignore")]:
        while stack[-1][0] <= start:
            bounds.append(stack.pop()[0])
            contexts.append(stack[-1][1])
        scope, routine, is_external, is_ignored = stack[-1][1]
        if name == "scope" and scope is not None:
            continue
        if scope is None and name in ("routine", "scope"):
            scope = start
        if name == "routine" and (own := routines.get((start, -minus_end))):
            routine = source[own[0] : own[1]][:MAX_NAME_BYTES].decode(errors="replace").strip(affixes)
        context = _Context(scope, routine, is_external or name == "external", is_ignored or name == "ignore")
        stack.append((-minus_end, context))
        bounds.append(start)
        contexts.append(context)
    return bounds, contexts
