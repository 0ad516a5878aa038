"""How every page starts."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import streamlit as st

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.explore.memory import codebase_of, has_learned, is_built
from coupdate.settings.app import CHECKOUT_VARIABLE, WAREHOUSE_VARIABLE
from parts import address, text


def shown() -> Codebase:
    return codebase_of(Codebase(warehouse=os.environ.get(WAREHOUSE_VARIABLE)))


def asker() -> Codebase:
    """A codebase of the caller's own, in the checkout where the app was started, for questions about the tree."""
    root = os.environ.get(CHECKOUT_VARIABLE)
    return Codebase(root if root and Path(root).is_dir() else None, warehouse=shown().warehouse)


def start(title: str, question: str) -> Codebase:
    st.header(title, anchor=False)
    st.caption(question)
    return shown()


def follow(look: Callable[[], object], seen: object) -> None:
    """Draw the page again as soon as `look` no longer gives what the page has `seen`."""

    @st.fragment(run_every=3)
    def watch() -> None:
        # A fragment also runs with the page, which has only just looked.
        try:
            is_changed = next(runs) > 0 and look() != seen
        except CoupdateError:  # the page will say what is wrong
            is_changed = True
        if is_changed:
            st.rerun()

    runs = count()
    with st.sidebar:
        watch()


def figures(values: Mapping[str, tuple[str, str | None]]) -> None:
    """Each label has a figure and a tooltip."""
    for column, (label, (figure, tooltip)) in zip(st.columns(len(values)), values.items(), strict=True):
        column.metric(label, figure, help=tooltip, border=True, height="stretch")


@contextmanager
def panel(name: str, closes: Sequence[str] = (), *, is_asked: bool = True) -> Iterator[None]:
    """A box that scrolls into view if it `is_asked` for, and not there by default. Its link `closes` these choices."""
    with st.container(border=True, key=f"panel-{name}"):
        if closes:
            text.show("close", text.link("Close", address.here(**dict.fromkeys(closes)), stays=True))
        if is_asked:
            address.call("reveal", f".st-key-panel-{name}", f"{name} {address.step()}")
        yield


def section(title: str, explanation: str, tooltip: str | None = None) -> None:
    st.subheader(title, anchor=False, help=tooltip)
    st.caption(explanation)


def require_build(codebase: Codebase) -> None:
    if not is_built(codebase):
        st.info("There is nothing to show yet. Run `coupdate build` in the repository, and this page will fill in.")
        st.stop()


def is_unlearned(codebase: Codebase) -> bool:
    """Whether the warehouse is only indexed. If so, this says what will fill the gap."""
    if has_learned(codebase):
        return False
    if codebase.is_learning():
        st.info("This is still being learned in the background, and will appear by itself. Suggestions work already.")
    else:
        st.info("This has not been learned yet. Run `coupdate build`, and it will appear. Suggestions work already.")
    return True


def require_learning(codebase: Codebase) -> None:
    require_build(codebase)
    if is_unlearned(codebase):
        st.stop()
