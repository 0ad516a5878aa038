"""Which UML diagrams are there, and what in them is out of date?"""

from typing import Any

import streamlit as st
from parts import address, controls, outdated, page, tables, text, viewer

from coupdate.api import Codebase
from coupdate.api.diagrams import ImageError
from coupdate.explore import diagrams, overview, paths, pictures
from coupdate.explore.memory import Rows

ON_A_PAGE, IN_A_THUMBNAIL = 12, 8
VIEWS = {"uml": "UML diagrams", "all": "All images", "upload": "Classify an image"}
FORMATS = {"plantuml": "PlantUML", "mermaid": "Mermaid", "drawio": "draw.io", "umlet": "UMLet", "svg": "SVG"}
WRITTEN = ("plantuml", "mermaid")  # formats whose source people read


def kind_of(row: dict[str, Any]) -> str:
    if row.get("format") in FORMATS:
        return f"Class diagram in {FORMATS[row['format']]}"
    if row["error"]:
        return f"Unreadable: {row['error']}"
    name = row["kind"].replace("_", " ").capitalize() + ("" if row["kind"].endswith("diagram") else " diagram")
    return f"{name} · static UML: {text.percent(row['probability'])}"


def verdict(row: dict[str, Any]) -> str:
    if row["verdict"] == "stale":
        return f"Out of date in {text.count(row['outdated'], 'place')}"
    found = f"{row['matched_names']:,} of its {text.count(row['names'], 'name')} found in the code"
    if row["verdict"] == "fresh":
        return f"Nothing out of date: {found}"
    return f"Cannot tell if it is out of date: {found if row['names'] else 'no name in it was read'}"


def show_upload(codebase: Codebase) -> None:
    if upload := st.file_uploader("An image. It stays on this computer, and is not saved."):
        found = codebase.diagrams.classify_image(upload.getvalue())
        if found.error:
            text.problem(f"This image cannot be read: {found.error}.")
        else:
            text.heading(kind_of(vars(found)))
            viewer.show(codebase, upload.getvalue())


def show_drawing(codebase: Codebase, row: dict[str, Any]) -> None:
    """Its picture or source, and a sketch if those cannot be shown or lack a mark."""
    path, names = row["path"], diagrams.names(codebase, row["path"])
    marks, is_marked = outdated.marks(names), False
    try:
        if row["is_image"] and not row["error"]:
            viewer.show(codebase, codebase.diagrams.image(path), marks)
            is_marked = len(marks) == sum(bool(name["number"]) for name in names)
        elif row["format"] in WRITTEN and any(name["line"] for name in names):
            outdated.source(diagrams.source_lines(codebase, path), names)
            is_marked = True
    except ImageError as error:
        text.problem(str(error))
    if names and not is_marked:
        page.section("The classes that it shows", "Sketched from its text. Those that are out of date come first.")
        outdated.sketch(diagrams.classes(codebase, path))


def show_one(codebase: Codebase, row: dict[str, Any]) -> None:
    text.links([("← Back to the gallery", address.here(image=None, zoom=None))])
    with st.container(gap=None):
        text.heading(row["path"])
        text.small(kind_of(row) + (f" · drawn on {row['drawn_at']:%Y-%m-%d}" if row["drawn_at"] else ""))
    if row["verdict"]:
        {"stale": st.warning, "fresh": st.success, "unknown": st.info}[row["verdict"]](f"{verdict(row)}.")
    present = paths.short_names(codebase)
    if findings := diagrams.findings(codebase, row["path"]):
        outdated.listed([one | {"is_there": one["file"] in present} for one in findings])
    show_drawing(codebase, row)
    if names := diagrams.names(codebase, row["path"]):
        page.section("Every name", "What has become of each in the code. *Unknown* ones were not found there.")
        columns = {"owner": "Of", "name": "Name", "status": "Status", "new_name": "Now", "file": tables.File("File")}
        tables.show("diagram-names", names, columns, saved=[name for name in names[0] if name != "number"])
    if code := codebase.diagrams.code(row["path"]):
        if row["link"] == "shown":
            page.section("The code that it shows", "The files that define its names.")
        else:
            page.section("The code that it may show", "A guess, from where it lies and what changed with it.")
        columns = {"file": tables.File("File"), "updates_together": tables.number("Updates with the diagram")}
        tables.show("diagram-code", code, columns | {"updates_since": "Updates since", "is_deleted": "Deleted"})


def show_card(codebase: Codebase, row: dict[str, Any], with_overlay: bool) -> None:
    path = row["path"]
    if row["is_image"] and not row["error"]:
        marks = outdated.marks(diagrams.names(codebase, path)) if row["outdated"] else ()
        try:
            st.image(pictures.thumbnail(codebase, path, with_overlay, marks), width="stretch", output_format="PNG")
        except ImageError as error:
            text.problem(str(error))
    else:
        outdated.sketch([own[:1] for own in diagrams.classes(codebase, path)[:IN_A_THUMBNAIL]], "sketch thumbnail")
    name = text.link(paths.short_names(codebase).get(path, path), address.here(image=path))
    facts = [text.escaped(kind_of(row))]
    if row["verdict"]:
        facts.append(f'<span class="{"flag" * (row["verdict"] == "stale")}">{text.escaped(verdict(row))}</span>')
    text.show("card", f"<b>{name}</b><br><small>{'<br>'.join(facts)}</small>")


def show_gallery(codebase: Codebase, rows: Rows) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        with_overlay = controls.toggle("Shapes found", "overlay")
        start = (controls.page_number("sheet", (len(rows) - 1) // ON_A_PAGE + 1) - 1) * ON_A_PAGE
    if with_overlay:
        viewer.shapes_legend()
    with st.container(key="gallery"):
        for row in rows[start : start + ON_A_PAGE]:
            with st.container(border=True, gap="xsmall", height="stretch"):
                show_card(codebase, row, with_overlay)
    columns = {"path": "Path", "kind": "Kind"}
    if any(row["verdict"] for row in rows):
        columns |= {"verdict": "Verdict", "outdated": tables.number("Out of date"), "drawn_at": tables.day("Drawn")}
        columns |= {"updates_since": tables.number("Code updates since")}
    columns |= {"probability": tables.share("Static UML")}
    tables.show(
        "images",
        rows,
        columns,
        shorter=paths.short_names(codebase),
        saved=[*columns, "findings", "error"],
        on_click=lambda row: address.visit(address.here(image=row["path"])),
    )


codebase = page.start("Diagrams", "Which class and component diagrams are there, and what in them is out of date?")
view = controls.switch("View", "view", VIEWS, ["image", "sheet", "zoom"])
if view == "upload":
    show_upload(codebase)
    st.stop()
page.require_learning(codebase)
if why := diagrams.why_unread(codebase):
    st.info(why)
    st.stop()
if lag := overview.lag(codebase):
    text.problem(f"{lag} These verdicts are those of the last build. To renew them, run `coupdate build`.")
found = diagrams.gallery(codebase)
if (opened := st.query_params.get("image")) in found:
    show_one(codebase, found[opened])
    st.stop()
if opened:
    text.problem(f"The last build found no diagram or image called {opened}.")
uml, images = ([row for row in found.values() if row[column]] for column in ("verdict", "is_image"))
report = diagrams.staleness(codebase)
text.notes(note for note in report.notes if note != report.why_empty)
if view == "uml" and uml:
    show_gallery(codebase, uml)
elif images:
    if view == "uml":
        st.info(f"There is no static UML among {text.count(len(images), 'image')}. The nearest come first below.")
    show_gallery(codebase, images)
else:
    st.info(
        f"The last build found no {'diagram, and no ' * (not uml)}PNG, JPEG, GIF, BMP, TIFF or WebP image. "
        "Commit some and run `coupdate build`, or choose *Classify an image*."
    )
