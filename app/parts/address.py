"""The page's address holds all that a user chose, and each thing that they do is one step of the browser's history."""

import json
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st

Value = str | Sequence[str] | None

_SCRIPT = Path(__file__).with_name("browser.js").read_text(encoding="utf-8")


def current() -> dict[str, list[str]]:
    return {key: st.query_params.get_all(key) for key in st.query_params}


def _given(values: Mapping[str, Value]) -> dict[str, str | Sequence[str]]:
    return {key: value for key, value in values.items() if value}


def of(page: str, /, **values: Value) -> str:
    """The address of a page with these choices."""
    query = urlencode(_given(values), doseq=True)
    return f"/{page}?{query}" if query else f"/{page}"


def of_file(path: str, partner: str | None = None) -> str:
    """The page of a file, folder or component. With a `partner`, it starts with the history that the two share."""
    return of("file", path=path, partner=partner)


def here(**changes: Value) -> str:
    """This page, with some choices changed. An empty value leaves the address."""
    return of(st.session_state["page"], **(current() | changes))


def change(**changes: Value) -> None:
    """Go to `here(...)` from a callback. Each single write to `st.query_params` would be a step of its own."""
    st.query_params.from_dict(_given(current() | changes))


def visit(address: str) -> None:
    """Go to the top of a page from a callback. A callback draws nothing, so the run after it tells the browser."""
    st.session_state["leaving"] = address


def arrive(page: str) -> dict[str, dict[str, list[str]]]:
    """Starts each run. Gives the latest choices on every page that this tab has shown."""
    _run(_SCRIPT)
    if st.session_state.get("arrived") != (page, current()):
        st.session_state.update(arrived=(page, current()), page=page, step=secrets.token_hex())
    visited: dict[str, dict[str, list[str]]] = st.session_state.setdefault("visited", {})
    visited[page] = current()
    return visited


def step() -> str:
    """A token that is new whenever the address has changed."""
    return str(st.session_state["step"])


def leave_if_asked() -> None:
    if address := st.session_state.pop("leaving", None):
        call("visit", address, secrets.token_hex())
        st.stop()


def call(function: str, argument: str, token: str) -> None:
    """Have the browser run a function of browser.js, once for each `token`. Neither holds a user's raw text."""
    _run(f"coupdate.once({json.dumps(token)}, () => coupdate.{function}({json.dumps(argument)}))")


def _run(script: str) -> None:
    st.html(f'<div class="unseen"></div><script>{script}</script>', unsafe_allow_javascript=True)
