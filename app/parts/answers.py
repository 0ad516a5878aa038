"""A suggested file or line, with its code and its reasons."""

import posixpath
import textwrap
from collections.abc import Iterable
from functools import lru_cache

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_for_filename

from coupdate.api.entries import Entry
from coupdate.explore.changes import Excerpt
from coupdate.progress import printable
from parts import address, text

_LONGEST_LINE = 200


@lru_cache(maxsize=1024)
def _lexer(name: str) -> Lexer:
    # `startinline` is for PHP, since an excerpt lacks the opening tag.
    return (find_lexer_class_for_filename(name) or TextLexer)(stripnl=False, startinline=True)


def _code(path: str, line: int, excerpt: Excerpt) -> str:
    plain = textwrap.dedent("\n".join(printable(one.expandtabs(4)) for one in excerpt.lines)).split("\n")
    plain = [one if len(one) <= _LONGEST_LINE else f"{one[:_LONGEST_LINE]}…" for one in plain]
    coloured = highlight("\n".join(plain) + "\n", _lexer(posixpath.basename(path)), HtmlFormatter(nowrap=True))
    rows = (
        f'<div class="{"marked" * (number == line)}"><i>{number}</i><span>{markup}</span></div>'
        for number, markup in enumerate(coloured.split("\n")[: len(plain)], excerpt.first)
    )
    return f'<div class="code">{"".join(rows)}</div>'


def show(entry: Entry, name: str, reasons: Iterable[str], excerpt: Excerpt | None, has_history: bool) -> None:
    """A warning has its level in place of a percentage, which holds only if the change is not finished."""
    found = entry.found
    if found.warn:
        mark = f'<span class="flag {found.level or "likely"}">{found.level or "likely"}</span>'
    else:
        bar = f'<div class="bar"><div style="width: {found.probability:.0%}"></div></div>'
        mark = f"<b>{text.escaped(text.percent(found.probability))}</b>{bar}"
    title = f"<b>{text.link(f'{name}:{entry.line}' if entry.line else name, address.of_file(found.path))}</b>"
    if entry.symbol:
        title += f" <small>in</small> <code>{text.escaped(entry.symbol)}</code>"
    if has_history:
        title += f' <small class="aside">{text.link("History", address.here(open=found.path), stays=True)}</small>'
    code = _code(found.path, entry.line, excerpt) if entry.line and excerpt else ""
    why = "<br>".join(map(text.sentence, reasons))
    text.show("found", f"<div>{mark}</div><div><div>{title}</div>{code}<small>{why}</small></div>")
