"""How every page starts."""

import os

import streamlit as st

from coupdate.explore.memory import is_built
from coupdate.explore.server import WAREHOUSE_VARIABLE
from coupdate.warehouse.store import Warehouse


def warehouse() -> Warehouse:
    return Warehouse.locate(os.environ.get(WAREHOUSE_VARIABLE))


def ask_about(file: str, opened: str | None = None) -> None:
    """Go to a file's suggestions. A click's callback cannot switch pages, so the rerun after it does."""
    st.session_state["leaving"] = {"file": file} | ({"open": opened} if opened else {})


def start(title: str, question: str) -> Warehouse:
    if leaving := st.session_state.pop("leaving", None):
        st.switch_page("views/suggest.py", query_params=leaving)
    st.header(title, anchor=False)
    st.caption(question)
    return warehouse()


def section(title: str, explanation: str, tooltip: str | None = None) -> None:
    st.subheader(title, anchor=False, help=tooltip)
    st.caption(explanation)


def require_build(store: Warehouse) -> None:
    if not is_built(store):
        st.info("There is nothing to show yet. Run `coupdate build` in the repository, and this page will fill in.")
        st.stop()
