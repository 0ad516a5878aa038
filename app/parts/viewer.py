"""One image, as wide as the page or zoomed."""

import streamlit as st

from coupdate.api import Codebase
from coupdate.api.diagrams import COLOURS
from coupdate.explore import pictures
from parts import controls, tables, text

ZOOMS = {"fit": "Fit", "50": "50%", "100": "100%", "200": "200%", "400": "400%"}  # style.css has a rule for each
SHAPES = {
    "primary": "main rectangles",
    "secondary": "other rectangles",
    "continuous": "solid lines",
    "dashed": "dashed lines",
}


def show(codebase: Codebase, data: bytes, marks: tuple[pictures.Mark, ...] = ()) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        zoom = controls.switch("Zoom", "zoom", ZOOMS)
        with_overlay = controls.toggle("Shapes found", "overlay")
        picture = pictures.viewable(data, with_overlay, marks)
        tables.save_button("PNG", lambda: picture.png, "diagram.png", "image/png")
    if with_overlay:
        shapes_legend()
    with st.container(key=f"zoom-{zoom}"):
        # Streamlit would reduce it to any smaller width.
        st.image(picture.png, width=picture.size[0], output_format="PNG")
    reduced = f", reduced here to {_size(picture.size)}" if picture.size != picture.full_size else ""
    st.caption(f"{_size(picture.full_size)} pixels{reduced}.")
    if with_overlay:
        _second_opinion(codebase, data)


def shapes_legend() -> None:
    text.legend((name, COLOURS[shape]) for shape, name in SHAPES.items())


def _size(size: tuple[int, int]) -> str:
    return f"{size[0]:,} × {size[1]:,}"


def _second_opinion(codebase: Codebase, data: bytes) -> None:
    found = codebase.diagrams.explain(data)
    with st.expander("A second opinion, from the paper's rules"):
        st.caption("They count these shapes. They are easier to read than the verdict above, and less accurate.")
        st.text(f"{'Static UML' if found.is_static_uml else 'Not static UML'}. The deciding rule: {found.rule}")
        counted = [{"attribute": name, "value": value} for name, value in found.attributes.items()]
        tables.show("image-attributes", counted, {"attribute": "Attribute", "value": "Value"})
