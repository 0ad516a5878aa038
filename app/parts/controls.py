"""Controls whose value lives in the URL, so that a view can be shared. A value that no longer exists is ignored."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import altair as alt
import streamlit as st

from coupdate.api import Codebase
from coupdate.explore import issues
from coupdate.explore.memory import Rows
from coupdate.progress import printable
from parts import address, long_texts, text

go = address.change
CLICKED = alt.selection_point("clicked", fields=["at"])


def _bound(key: str, value: object, clears: Sequence[str] = (), write: Callable[[Any], Any] = lambda new: new) -> Any:
    """A widget's arguments. The URL decides its value, and a change goes back there."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: go(**{key: write(st.session_state[key])}, **dict.fromkeys(clears))}


def chosen(key: str, options: Sequence[str], default: str | None = None) -> str | None:
    value = st.query_params.get(key)
    return value if value in options else default


def select(
    label: str,
    key: str,
    options: Sequence[str],
    default: str | None = None,
    *,
    show: Callable[[str], str] = str,
    placeholder: str | None = None,
    clears: Sequence[str] = (),
    free: bool = False,
) -> str | None:
    """If it is `free`, it also takes what is not among the options."""
    if free and (typed := st.query_params.get(key)) and typed not in options:
        options = [*options, typed]
    value = chosen(key, options, default)
    st.selectbox(
        label,
        options,
        None if default is None else 0,
        format_func=lambda option: printable(show(option)),
        placeholder=placeholder,
        filter_mode="contains",
        accept_new_options=free,
        **_bound(key, value, clears),
    )
    return value


def select_many(
    label: str,
    key: str,
    options: Sequence[str],
    default: Sequence[str] = (),
    *,
    show: Callable[[str], str] = str,
    placeholder: str | None = None,
    clears: Sequence[str] = (),
    free: bool = False,
) -> list[str]:
    """If it is `free`, it also takes what is not among the options."""
    asked = st.query_params.get_all(key) if key in st.query_params else default
    options = [*dict.fromkeys([*options, *filter(str.strip, asked if free else ())])]
    known = set(options)
    values = [value for value in dict.fromkeys(asked) if value in known]
    st.multiselect(
        label,
        options,
        format_func=lambda option: printable(show(option)),
        placeholder=placeholder,
        filter_mode="contains",
        accept_new_options=free,
        select_all=False,
        **_bound(key, values, clears, lambda new: new or ([""] if default else None)),
    )
    return values


def switch(
    label: str, key: str, options: Mapping[str, str], clears: Sequence[str] = (), default: str | None = None
) -> str:
    """One of a few views, without a `default` the first. The names are our own: they are read as Markdown."""
    value = chosen(key, list(options), default) or next(iter(options))
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        **_bound(key, value, clears),
    )
    return value


def steps(label: str, key: str, options: Sequence[int], default: int, shape: str = "{}", tooltip: str = "") -> int:
    value = int(chosen(key, [str(option) for option in options]) or default)
    if len(options) > 1:
        st.select_slider(label, options, format_func=shape.format, help=tooltip, **_bound(key, value, write=str))
    return value


def page_number(key: str, pages: int) -> int:
    value = int(chosen(key, [str(number + 1) for number in range(pages)]) or 1)
    if pages > 1:
        st.pagination(pages, **_bound(key, value, write=str))
    return value


def toggle(label: str, key: str) -> bool:
    return bool(st.toggle(label, **_bound(key, key in st.query_params, write=lambda new: "on" if new else None)))


def clicks(name: str, rows: Rows, on_click: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
    """The arguments of `charts.show` for a chart that has `CLICKED`, and whose data has each row's number as `at`."""
    key = f"chart-{name}-{address.step()}"  # a chart that is drawn anew has nothing selected

    def clicked() -> None:
        for point in st.session_state[key].selection.clicked:
            if point.get("at") is not None:
                on_click(rows[int(point["at"])])

    return {"key": key, "on_select": clicked}


def text_box(label: str, key: str, placeholder: str, clears: Sequence[str] = ()) -> str | None:
    """None if the address names a long text that the app no longer has. That is then said."""
    value = long_texts.from_address(st.query_params.get(key, ""))
    st.text_area(label, placeholder=placeholder, height=76, **_bound(key, value or "", clears, long_texts.to_address))
    if value is None:
        st.warning(f"This link's {label.lower()} was too long for an address, and went when the app stopped.")
        st.button("Go on without it", key=f"without-{key}", on_click=go, kwargs={key: None})
    return value


def search(label: str, key: str, placeholder: str, clears: Sequence[str] = ()) -> str:
    typed = st.query_params.get(key, "").strip()
    st.text_input(label, placeholder=placeholder, type="search", **_bound(key, typed, clears, str.strip))
    return typed


def issue(codebase: Codebase, clears: Sequence[str] = ()) -> str | None:
    """The key of the issue that is typed as the command line takes it. Other words bring a list of titles."""
    hint = "An id, its address, or words of its title" if issues.are_loaded(codebase) else "None is loaded"
    if not (typed := search("Issue", "issue", hint, clears)):
        return None
    found = issues.search(codebase, typed)
    if found.key:
        text.small(found.titles[found.key])
    elif found.titles:
        text.notes([found.note])
        text.links((title, address.here(issue=key, **dict.fromkeys(clears))) for key, title in found.titles.items())
    else:
        text.problem(found.note)
    return found.key
