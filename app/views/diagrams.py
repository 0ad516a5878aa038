"""Which pictures are UML diagrams, and are they out of date?"""

from typing import Any

import streamlit as st
from parts import controls, page, tables, text

from coupdate.api import Codebase
from coupdate.api.diagrams import COLOURS, ImageError
from coupdate.explore import paths, pictures
from coupdate.explore.memory import Rows

ACROSS, ON_A_PAGE = 4, 8
VIEWS = {"uml": "UML diagrams", "all": "All images", "upload": "Classify an image"}
SHAPES = {
    "primary": "main rectangles",
    "secondary": "other rectangles",
    "continuous": "solid lines",
    "dashed": "dashed lines",
}


def verdict(kind: str | None, probability: float | None, error: str | None) -> str:
    if error or kind is None or probability is None:
        return f"Unreadable: {error}"
    name = kind.replace("_", " ").capitalize() + ("" if kind.endswith("diagram") else " diagram")
    return f"{name} · static UML: {text.percent(probability)}"


def staleness(row: dict[str, Any]) -> str:
    if row["is_stale"] is None:
        return f"Not linked to the code: drawn in {row['drawn_at']:%b %Y}"
    if not row["is_stale"]:
        return f"Up to date: drawn in {row['drawn_at']:%b %Y}"
    return f"Stale: {text.count(len(row['findings']), 'finding')}, drawn in {row['drawn_at']:%b %Y}"


def show_picture(codebase: Codebase, data: bytes) -> None:
    left, right = st.columns(2)
    left.image(pictures.viewable(data), "The image", output_format="PNG")
    right.image(pictures.viewable(data, with_overlay=True), "The shapes found in it", output_format="PNG")
    text.legend((name, COLOURS[shape]) for shape, name in SHAPES.items())
    found = codebase.diagrams.explain(data)
    with st.expander("A second opinion, from the paper's rules"):
        st.caption("They count these shapes. They are easier to read than the verdict above, and less accurate.")
        st.text(f"{'Static UML' if found.is_static_uml else 'Not static UML'}. The deciding rule: {found.rule}")
        counted = [{"attribute": name, "value": value} for name, value in found.attributes.items()]
        tables.show("image-attributes", counted, {"attribute": "Attribute", "value": "Value"})


def show_upload(codebase: Codebase) -> None:
    if upload := st.file_uploader("An image. It stays on this computer, and is not saved."):
        found = codebase.diagrams.classify_image(upload.getvalue())
        if found.error:
            text.problem(f"This image cannot be read: {found.error}.")
        else:
            text.heading(verdict(found.kind, found.probability, None))
            show_picture(codebase, upload.getvalue())


def show_one(codebase: Codebase, row: dict[str, Any]) -> None:
    st.button("Back to the gallery", icon=":material/arrow_back:", on_click=controls.go, kwargs={"image": None})
    text.heading(row["path"])
    text.small(verdict(row["kind"], row["probability"], row["error"]))
    if not row["error"]:
        show_picture(codebase, codebase.diagrams.image(row["path"]))
    if row["drawn_at"]:
        page.section("The code that it may show", f"{staleness(row)}.")
        columns = {"file": "File", "updates_together": tables.number("Updates with the diagram")}
        columns |= {"updates_since": tables.number("Updates since"), "is_deleted": "Deleted"}
        code = codebase.diagrams.code(row["path"])
        tables.show("diagram-code", code, columns, shorter=paths.short_names(codebase))


def show_gallery(codebase: Codebase, rows: Rows) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        with_overlay = controls.toggle("Overlay the shapes found", "overlay")
        start = (controls.page_number("sheet", (len(rows) - 1) // ON_A_PAGE + 1) - 1) * ON_A_PAGE
    if with_overlay:
        text.legend((name, COLOURS[shape]) for shape, name in SHAPES.items())
    for at, row in enumerate(rows[start : start + ON_A_PAGE]):
        if at % ACROSS == 0:
            cards = st.columns(ACROSS)
        with cards[at % ACROSS], st.container(border=True, gap="xsmall", height="stretch"):
            try:
                st.image(pictures.thumbnail(codebase, row["path"], with_overlay), width="stretch", output_format="PNG")
            except ImageError as error:
                text.problem(str(error))
            st.text(paths.short_names(codebase)[row["path"]])
            text.small(verdict(row["kind"], row["probability"], row["error"]))
            if row["drawn_at"]:
                text.small(staleness(row))
            st.button("Open", key=f"open-{at}", on_click=controls.go, kwargs={"image": row["path"]})
    columns = {"path": "Image", "kind": "Kind", "probability": tables.share("Static UML")}
    if any(row["drawn_at"] for row in rows):
        columns |= {"drawn_at": tables.day("Drawn"), "updates_since": tables.number("Code updates since")}
        columns |= {"days_behind": tables.number("Days behind")}
    names = paths.short_names(codebase)
    tables.show("images", rows, columns, shorter=names, on_click=lambda row: controls.go(image=row["path"]))


codebase = page.start(
    "Diagrams", "Which pictures are static UML (class or component diagrams), and has the code moved on?"
)
view = controls.switch("View", "view", VIEWS, ["image", "sheet"])
if view == "upload":
    show_upload(codebase)
    st.stop()
page.require_learning(codebase)
images = {row["path"]: row for row in pictures.gallery(codebase)}
diagrams = [row for row in images.values() if row["is_static_uml"]]
if opened := controls.chosen("image", list(images)):
    show_one(codebase, images[opened])
elif not images:
    st.info("The repository has no images. Commit some and run `coupdate build`, or choose *Classify an image*.")
elif view == "uml" and diagrams:
    show_gallery(codebase, diagrams)
else:
    if view == "uml":
        st.info(f"There is no static UML among {text.count(len(images), 'image')}. The nearest come first below.")
    show_gallery(codebase, list(images.values()))
