"""The app's frame. Start it with `coupdate app`, which also keeps it on loopback."""

import duckdb
import streamlit as st
from parts import address, page, text

from coupdate.errors import CoupdateError
from coupdate.explore.memory import version

PAGES = (
    ("overview", "Overview", "dashboard"),
    ("suggest", "What else changes?", "alt_route"),
    ("file", "File or component", "description"),
    ("map", "Map", "hub"),
    ("trust", "Can I trust it?", "verified"),
    ("experiments", "Experiments", "science"),
    ("issues", "Issues", "bug_report"),
    ("diagrams", "Diagrams", "schema"),
    ("quality", "Data quality", "rule"),
)
# Without an icon of our own, the browser would fetch each page's from an outside host.
ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M4 12 12 4" stroke="#8d949e"/>
<circle cx="4" cy="12" r="3.5" fill="#3b89da"/><circle cx="12" cy="4" r="3.5" fill="#e06c2b"/></svg>"""

st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=220)
st.html(text.STYLE)
pages = [st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:") for name, title, icon in PAGES]
current = st.navigation(pages, position="hidden")  # Streamlit's own menu forgets what was chosen on each page
st.set_page_config(page_title=f"{current.title} · coupdate", page_icon=ICON)
visited = address.arrive(current.url_path)
for one in pages:
    st.sidebar.page_link(one, query_params=visited.get(one.url_path), width="stretch")
address.leave_if_asked()
page.follow(lambda: version(page.shown()), version(page.shown()))
try:
    current.run()
except CoupdateError as error:
    text.problem(str(error))
except (duckdb.CatalogException, duckdb.BinderException):
    st.info("Another version of coupdate built this warehouse. Run `coupdate build`.")
