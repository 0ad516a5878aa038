"""Opens the app's pages without a browser, and reads what they show."""

import csv
import html
import io
import re

import pyarrow as pa
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from coupdate.bundled import bundled

SCRIPT = str(bundled("app") / "streamlit_app.py")
PAGES = ("overview", "suggest", "file", "map", "trust", "experiments", "issues", "diagrams", "quality")
COUPLED = ("billing/rates.py", "manual/prices.txt")
HOSTILE_FILE = "=**marked** <img src=marked.png> ![a](marked.png).txt"
HOSTILE_TEXT = "=1+1 **marked** <img src=/marked.png> ![a](/marked.png)"


def open_page(name, **query):
    app = AppTest.from_file(SCRIPT, default_timeout=120)
    app._bidi_component_manager = BidiComponentManager()  # or it searches every installed package for components
    if name != "overview":
        app.switch_page(f"views/{name}.py")
    app.query_params.update(query)
    return rerun(app)


def rerun(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception
    return app


def url(app, key):
    value = app.query_params.get(key, [])
    return [value] if isinstance(value, str) else value


def table(app, name):
    return app.container(key=f"rows-{name}").dataframe[0].value.to_dict("records")


def csv_rows(download):
    return list(csv.DictReader(io.StringIO(download().decode("utf-8-sig"))))


def metrics(app):
    return {metric.label: metric.value for metric in app.metric}


def markup(app):
    return "\n".join(element.proto.body for element in app.main.get("html") if 'class="own' in element.proto.body)


def plain_text(app):
    """What is shown as text, apart from tables."""
    return html.unescape(re.sub("<[^>]+>", " ", markup(app))) + "\n".join(text.value for text in app.text)


def markdown(app):
    """Everything that Streamlit reads as Markdown."""
    blocks = (app.markdown, app.caption, app.info, app.warning, app.error, app.success, app.header, app.subheader)
    labelled = (app.button, app.expander, app.metric, app.selectbox, app.multiselect)
    return "\n".join([*(e.value for kind in blocks for e in kind), *(e.label for kind in labelled for e in kind)])


def chart_rows(app, column):
    """The data of the first chart that has the column."""
    for chart in app.get("vega_lite_chart"):
        for data in (chart.proto.data, *(named.data for named in chart.proto.datasets)):
            if data.data and column in (found := pa.ipc.open_stream(data.data).read_all()).column_names:
                return found.to_pylist()
    raise AssertionError(f"no chart has the column {column}")


def add_change(warehouse, status):
    """A row that arrives without a build."""
    with warehouse.write() as draft, draft.connect() as con:
        added = "select * replace ('new.py' as path, ? as status) from raw.changes limit 1"
        con.execute(f"insert into raw.changes {added}", [status])
