"""Shows text from a repository or a tracker as text.

Streamlit reads Markdown in headings, captions, labels, alerts and tooltips, so such text never goes into those.
"""

import html
from collections.abc import Iterable

import streamlit as st

from coupdate.explore.memory import Rows
from coupdate.progress import printable

BUG, OTHER = "224, 108, 43", "59, 137, 218"
_FULL_LEANING = 2.5  # log-odds at which the colour is strongest

# Translucent colours over the theme's own read well in both themes.
STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 2.6rem 2.5rem 3rem; max-width: 1500px }
[data-testid="stMain"] h3 { font-size: 1.25rem; padding-bottom: 0 }
[data-testid="stMain"] h2 { padding-bottom: 0 }
[data-testid="stCaptionContainer"] { opacity: .8 }
/* Columns go under each other before a chart gets too narrow for its labels. */
[data-testid="stColumn"]:has([data-testid="stVegaLiteChart"]) { min-width: min(100%, 390px) }
.own { overflow-wrap: anywhere }
.own small { opacity: .75; font-size: .87rem }
.own.strong { font-weight: 600; font-size: 1.15rem }
.own.problem { background: rgba(230, 170, 20, .16); padding: 1rem; border-radius: .5rem; white-space: pre-wrap }
.own.found { display: grid; grid-template-columns: 3.4rem 1fr; gap: .8rem; line-height: 1.3 }
.own .bar { height: 5px; border-radius: 3px; background: rgba(128, 128, 128, .25) }
.own .bar div { height: 5px; border-radius: 3px; background: rgb(59, 137, 218) }
.own .flag { background: rgba(224, 108, 43, .28); border-radius: .3rem; padding: 0 .4rem; white-space: nowrap }
.own.prose { line-height: 1.9; max-height: 30rem; overflow-y: auto }
.own.prose span { padding: .15rem .2rem; border-radius: .2rem }
.own .key { display: inline-block; margin-right: 1.2rem }
.own .key i { display: inline-block; width: .8rem; height: .8rem; border-radius: .2rem; margin: 0 .3rem 0 0 }
</style>"""


def _escaped(text: str) -> str:
    return html.escape(printable(text))


def _show(kind: str, markup: str) -> None:
    st.html(f'<div class="own {kind}">{markup}</div>')


def heading(text: str) -> None:
    _show("strong", _escaped(text))


def small(text: str) -> None:
    _show("", f"<small>{_escaped(text)}</small>")


def problem(message: str) -> None:
    _show("problem", "\n".join(map(_escaped, message.split("\n"))))


def legend(colours: Iterable[tuple[str, str]]) -> None:
    keys = (f'<span class="key"><i style="background: {tint}"></i>{_escaped(name)}</span>' for name, tint in colours)
    _show("", f"<small>{' '.join(keys)}</small>")


def suggestion(name: str, probability: float, warn: bool, reasons: Iterable[str]) -> None:
    bar = f'<div class="bar"><div style="width: {probability:.0%}"></div></div>'
    flag = ' <small class="flag">easily forgotten</small>' if warn else ""
    why = "<br>".join(map(_escaped, reasons))
    share = _escaped(percent(probability))
    _show(
        "found",
        f"<div><b>{share}</b>{bar}</div><div><b>{_escaped(name)}</b>{flag}<br><small>{why}</small></div>",
    )


def leaning_sentences(sentences: Rows) -> None:
    """The first sentence is the title."""
    spans = []
    for row in sentences:
        leaning = row["leaning"]
        colour = f"rgba({BUG if leaning > 0 else OTHER}, {0.55 * min(abs(leaning) / _FULL_LEANING, 1):.2f})"
        words = _escaped(" ".join(row["sentence"].split()))
        spans.append(f'<span style="background: {colour}" title="{leaning:+.2f} towards a bug">{words}</span>')
    _show("prose", f"<b>{''.join(spans[:1])}</b><br>{' '.join(spans[1:])}")
    legend([("speaks for a bug", f"rgb({BUG})"), ("speaks against", f"rgb({OTHER})")])


def percent(share: float) -> str:
    """Rounding never claims certainty."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
