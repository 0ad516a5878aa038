"""The app's frame. Start it with `coupdate app`, which also keeps it on loopback."""

import duckdb
import streamlit as st

from coupdate.errors import CoupdateError
from coupdate.explore.memory import version
from parts import page, text

PAGES = (
    ("overview", "Overview", "dashboard"),
    ("suggest", "What else changes?", "alt_route"),
    ("map", "Map", "hub"),
    ("trust", "Can I trust it?", "verified"),
    ("experiments", "Experiments", "science"),
    ("issues", "Issues", "bug_report"),
    ("diagrams", "Diagrams", "schema"),
    ("quality", "Data quality", "rule"),
)


@st.fragment(run_every=3)
def follow_builds(shown: tuple[int, ...]) -> None:
    if version(page.warehouse()) != shown:
        st.rerun()


# No page icon: a browser would fetch a Material one from an outside host.
st.set_page_config(page_title="coupdate", layout="wide", initial_sidebar_state=220)
st.html(text.STYLE)
current = st.navigation(
    [st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:") for name, title, icon in PAGES]
)
with st.sidebar:
    follow_builds(version(page.warehouse()))
try:
    current.run()
except CoupdateError as error:
    text.problem(str(error))
except (duckdb.CatalogException, duckdb.BinderException):
    st.info("Another version of coupdate built this warehouse. Run `coupdate build`.")
