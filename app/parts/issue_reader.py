"""One issue in full, with each sentence shaded by how it leans."""

import streamlit as st

from coupdate.api import Codebase
from coupdate.explore import issues
from coupdate.explore.passages import Passage
from parts import address, page, tables, text

BUG, OTHER = "224, 108, 43", "59, 137, 218"
_FULL_LEANING = 2.5  # log-odds at which the colour is strongest
_MOST_SHOWN = 100_000  # characters


def show(codebase: Codebase, key: str, *, is_asked: bool) -> None:
    row, written = issues.predictions(codebase)[key], issues.written(codebase, key)
    title, body = issues.weighed(codebase, key, _MOST_SHOWN)
    with page.panel("issue", is_asked=is_asked):
        text.show("strong", f"{text.escaped(row['name'])}: {_markup(title)}")
        facts = [
            f"Reads as {row['type']}, labelled {row['label'] or 'as nothing'}.",
            f"Probability of a bug: {text.percent(row['bug_probability'])}.",
            "The label is likely wrong." if row["likely_mislabelled"] else "",
            f"Telling words: {', '.join(row['words'])}." if row["words"] else "",
        ]
        text.small(" ".join(filter(None, facts)))
        with st.container(horizontal=True, vertical_alignment="center"):
            text.links([("Which files would it change?", address.of("suggest", issue=key))])
            tables.save_button("Full text", lambda: "\n\n".join(written.values()), "issue.txt", "text/plain")
        if written["body"].strip():
            text.show("prose", _markup(body))
        else:
            st.caption("It has no text but its title.")
        if (left_out := len(written["body"]) - _MOST_SHOWN) > 0:
            st.warning(f"The last {left_out:,} characters are not shown. *Full text* has them.")
        text.legend([("speaks for a bug", f"rgb({BUG})"), ("speaks against", f"rgb({OTHER})")])
        if any(leaning is None and words.strip() for words, leaning in body):
            st.caption("Text in fixed width has no leaning: code, traces, links and the end of a long issue.")


def _markup(passages: list[Passage]) -> str:
    spans = []
    for words, leaning in passages:
        lines = "\n".join(text.escaped(line.expandtabs(4)) for line in words.split("\n"))
        if leaning is None:
            spans.append(f"<samp>{lines}</samp>" if words.strip() else lines)
        else:
            colour = f"rgba({BUG if leaning > 0 else OTHER}, {0.55 * min(abs(leaning) / _FULL_LEANING, 1):.2f})"
            spans.append(f'<span style="background: {colour}" title="{leaning:+.2f} towards a bug">{lines}</span>')
    return "".join(spans)
