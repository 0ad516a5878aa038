"""Shows text from a repository or a tracker as text.

Streamlit reads Markdown in headings, captions, labels, alerts and tooltips, so such text never goes into those.
"""

import html
import re
from collections.abc import Iterable
from pathlib import Path

import streamlit as st

from coupdate.progress import printable

STYLE = Path(__file__).with_name("style.css")
_QUOTED = re.compile(r"`([^`]+)`")


def escaped(text: str) -> str:
    return html.escape(printable(text))


def sentence(text: str) -> str:
    """The markup of one of coupdate's own sentences, which put names and commands in backticks."""
    return _QUOTED.sub(r"<code>\1</code>", escaped(text))


def link(text: str, address: str, *, stays: bool = False) -> str:
    """The markup of a link inside the app. One that `stays` does not scroll to the top."""
    return f'<a href="{html.escape(address)}" class="{"stays" * stays}">{escaped(text)}</a>'


def show(kind: str, markup: str) -> None:
    """All text in the `markup` must have come through `escaped`, `sentence` or `link`."""
    st.html(f'<div class="own {kind}">{markup}</div>')


def heading(text: str) -> None:
    show("strong", escaped(text))


def small(text: str) -> None:
    show("", f"<small>{escaped(text)}</small>")


def notes(sentences: Iterable[str]) -> None:
    if markup := " ".join(map(sentence, sentences)):
        show("", f"<small>{markup}</small>")


def links(addresses: Iterable[tuple[str, str]], between: str = "<br>") -> None:
    """Each is a text and where it leads."""
    show("", between.join(link(text, address) for text, address in addresses))


def problem(message: str) -> None:
    show("problem", "\n".join(map(sentence, message.split("\n"))))


def legend(colours: Iterable[tuple[str, str]]) -> None:
    keys = (f'<span class="key"><i style="background: {tint}"></i>{escaped(name)}</span>' for name, tint in colours)
    show("", f"<small>{' '.join(keys)}</small>")


def percent(share: float) -> str:
    """Rounding never claims certainty."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
