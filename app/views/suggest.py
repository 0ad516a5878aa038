"""I am changing this: what else must change?"""

import posixpath
from collections.abc import Sequence

import streamlit as st
from parts import address, answers, controls, evidence, page, tables, text

from coupdate.api import Codebase, entries, history, tree
from coupdate.api.types import Answer
from coupdate.explore import changes, paths
from coupdate.short_paths import shorten

TOPS = (10, 30, 100)
MOST_NAMED = 8
ANEW = ["open", "top"]  # what a new question clears
LEVELS = {
    True: "These refer to something that the change took away. Of neighbouring lines, only the first is shown.",
    False: "Finished changes seldom leave these as they are.",
}
COLUMNS = ("path", "line", "symbol", "text", "probability", "level", "reasons")


def name_first(path: str) -> str:
    """A tag shows only the start of its text."""
    folder, name = posixpath.split(path)
    return f"{name} · {path}" if folder and len(path) > 28 else path


def ask(codebase: Codebase, known: Sequence[str]) -> tuple[list[str], str | None, str | None, str | None]:
    """The files, description, issue and diff. The page ends here if a part of the question is missing."""
    left, right = st.columns(2)
    with left:
        hint = "A path, PATH:LINE or a routine's name"
        files = controls.select_many("Files", "file", known, show=name_first, placeholder=hint, clears=ANEW, free=True)
    with right:
        issue = controls.issue(codebase, ANEW)
    left, right = st.columns(2)
    with left:
        about = controls.text_box("Description", "about", "What the change is for", ANEW)
    with right:
        diff = controls.text_box("Diff", "diff", "The output of git diff", ANEW)
    if about is None or diff is None or (issue is None and st.query_params.get("issue", "").strip()):
        st.stop()
    return files, about if about.strip() else None, issue, diff if diff.strip() else None


def show_change(checkout: tree.Checkout, changed: Sequence[str], names: dict[str, str]) -> None:
    name, files = checkout.name, checkout.files
    if len(changed) > 1:
        controls.select("The change in", "repository", changed, name, clears=ANEW)
    listed = ", ".join(text.link(names.get(path, path), address.of_file(path)) for path in files[:MOST_NAMED])
    more = f" and {len(files) - MOST_NAMED:,} more" if len(files) > MOST_NAMED else ""
    where = text.escaped(f"The change in the working tree{name and f' of {name}'}")
    text.show("subject", f"<b>{where}</b>{': ' * bool(files)}{listed}{more}")


def show_answer(codebase: Codebase, answer: Answer, asked: entries.Asked, given: history.Given | None) -> None:
    """Warnings come first. A file's history opens right under it."""
    opened, excerpts = st.query_params.get("open"), changes.excerpts(codebase, answer.places)
    sections = entries.headed(answer, asked)

    def show_history(path: str) -> None:
        found = history.behind(codebase, path, given) if given else codebase.history(path)
        evidence.show(path, found, is_shared=bool(given), closes="open")

    def show_section(heading: str, found: list[entries.Entry]) -> None:
        if found[0].found.warn:
            page.section(heading, LEVELS[found[0].is_broken])
        else:
            title = "Lines" if found[0].line else "Files"
            page.section(title, f"{heading}." if heading == next(iter(ranked)) else "The same chance for each line.")
        for entry in found:
            path = entry.found.path
            cited = {proof.path for proof in entry.found.evidence if proof.path}
            reasons = [paths.shorten_within(names, reason, cited) for reason in entry.found.reasons]
            has_history = with_history.get(path) is entry
            answers.show(entry, names.get(path, path), reasons, excerpts.get((path, entry.line or 0)), has_history)
            if path == opened and has_history:
                show_history(path)

    # A file whose lines give its warning has no entry of its own, so the first of those leads to its history.
    suggested = {one.path for one in answer.suggestions}
    listed = sorted((one for own in sections.values() for one in own), key=lambda one: bool(one.line))
    with_history = {one.found.path: one for one in reversed(listed) if one.found.path in suggested}
    if opened in names and opened not in with_history:
        show_history(opened)  # an older link may name a file that is no longer suggested
    ranked = {heading: found for heading, found in sections.items() if not found[0].found.warn}
    for heading in (heading for heading in sections if heading not in ranked):
        show_section(heading, sections[heading])
    for column, section in zip(st.columns(len(ranked) or 1, gap="medium"), ranked.items(), strict=False):
        with column:
            show_section(*section)


def show_ending(answer: Answer, top: int, has_more: bool) -> None:
    with st.container(horizontal=True):
        rows = [dict.fromkeys(COLUMNS) | vars(one) for one in (*answer.suggestions, *answer.places)]
        tables.download("suggestions", rows, COLUMNS)
        if has_more and top < TOPS[-1]:
            more = {"top": str(TOPS[TOPS.index(top) + 1])}
            st.button("Show more", key="more", type="tertiary", on_click=controls.go, kwargs=more)


shown = page.start(
    "What else changes?", "Edit your files, or say here what you are changing. More detail ranks better."
)
page.require_build(shown)
checkouts = tree.checkouts(page.asker())
page.follow(lambda: tree.checkouts(page.asker()), checkouts)
changed = {one.name: one for one in checkouts if one.is_changed}
is_typed = any(value.strip() for key in ("file", "about", "issue", "diff") for value in st.query_params.get_all(key))
checkout = None if is_typed else changed.get(st.query_params.get("repository", ""), next(iter(changed.values()), None))

with Codebase(checkout.root, warehouse=shown.warehouse) if checkout else page.asker() as codebase:
    known = codebase.files()
    names = shorten(known)
    with st.expander("Ask about something else") if checkout else st.container():
        files, about, issue, diff = ask(shown, known)
    if checkout:
        show_change(checkout, list(changed), names)
    elif is_typed:
        text.links([("Ask about the working tree's change" if changed else "Start again", address.of("suggest"))])
    else:
        clean = "The working tree has no change. " * bool(checkouts)
        st.info(f"{clean}Choose a file to begin, or try one of the busiest:")
        text.links((names[path], address.here(file=path)) for path in known[:5])
        st.stop()

    top = int(controls.chosen("top", [*map(str, TOPS)]) or TOPS[0])
    answer, has_more = changes.answer(codebase, top, files=files, diff=diff, about=about, issue=issue)
    for note in answer.notes:
        text.problem(note)
    if issue:
        st.caption("If this issue is already fixed, the model has seen the fix.")
    is_described = bool(about or issue) and not (files or diff)
    asked: entries.Asked = "description" if is_described else "files" if files and not diff else "edit"
    show_answer(codebase, answer, asked, None if is_described else history.Given(files, diff))
    if answer.suggestions or answer.places:
        show_ending(answer, top, has_more)
    elif answer.checked:
        st.info("Nothing in the history or the source points to another file or line.")
