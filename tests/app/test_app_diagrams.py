"""The page Diagrams, on a project whose code has left its diagrams behind."""

import html
import io
import re

import numpy as np
import pytest
from app_pages import COUPLED, HOSTILE_TEXT, csv_rows, markdown, markup, metrics, open_page, plain_text, rerun, table
from PIL import Image

from coupdate.diagrams import ocr
from coupdate.explore import pictures
from coupdate.settings.app import WAREHOUSE_VARIABLE
from pictures import class_diagram, saved
from repos import Repo, build

CODE = "class Shape:\n    def area(self):\n        return 0\n\n    def draw(self):\n        print(self)\n"
SCRIPT = f"@startuml\n' {HOSTILE_TEXT}\nclass Shape {{\n  +area()\n  +draw()\n}}\n@enduml\n"
UMLET = (
    '<diagram program="umlet"><element><id>UMLClass</id>'
    "<panel_attributes>Shape\n--\n+area()\n+draw()</panel_attributes></element></diagram>"
)
RENAMED = re.compile(r"<mark[^>]*>area</mark>\(\) <b class=\"badge\"[^>]*>1</b>")


@pytest.fixture(scope="module")
def outgrown(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("drawn") / "repo")
    drawings = {"shapes.png": saved(class_diagram()), "shapes.puml": SCRIPT, "shapes.uxf": UMLET}
    odd = {"wide.png": saved(Image.new("RGB", (2000, 1), "red")), "cut.png": drawings["shapes.png"][:200]}
    repo.commit({"shapes.py": CODE, "README.md": "Prose.\n" * 400 + f"```plantuml\n{SCRIPT}```\n"} | drawings | odd)
    repo.commit({"shapes.py": CODE.replace("area", "surface")})
    return repo, build(repo.path)


@pytest.fixture
def drawn(outgrown, monkeypatch):
    repo, warehouse = outgrown
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(warehouse.folder))
    return repo


def test_a_diagram_with_no_name_in_the_code_is_called_neither_stale_nor_fresh(shown):
    app = open_page("diagrams", overlay="on")
    assert [(row["path"], row["verdict"]) for row in table(app, "images")] == [("billing/classes.png", "unknown")]
    app = open_page("diagrams", image="billing/classes.png", overlay="on")
    assert app.info[0].value.startswith("Cannot tell")
    assert not app.success and not app.warning
    assert COUPLED[0] in [row["file"] for row in table(app, "diagram-code")]
    assert table(app, "image-attributes")
    assert len(table(open_page("diagrams", view="all"), "images")) == 2


def test_the_gallery_has_diagrams_of_every_format_and_odd_images(drawn, downloads):
    open_page("diagrams")
    found = {row["path"]: row for row in csv_rows(downloads["images.csv"])}
    assert set(found) == {"shapes.png", "shapes.puml", "shapes.uxf", "README.md"}
    assert "`Shape.area`, which was renamed" in found["shapes.puml"]["findings"]
    assert metrics(open_page("overview"))["UML diagrams"] == "4"
    app = open_page("diagrams", view="all", overlay="on", image="gone.png")
    assert len(app.image) == 2
    assert "Unreadable: the image is truncated" in plain_text(app)
    assert "no diagram or image called gone.png" in plain_text(app)
    assert "2,000 × 1 pixels." in markdown(open_page("diagrams", image="wide.png", overlay="on"))
    assert not open_page("diagrams", image="cut.png").image


@pytest.mark.parametrize(("path", "line"), [("shapes.puml", 4), ("README.md", 405), ("shapes.uxf", None)])
def test_a_renamed_method_is_marked_in_the_source_or_in_a_sketch(drawn, path, line):
    app = open_page("diagrams", image=path)
    assert app.warning[0].value == "Out of date in 1 place."
    assert "(to <code>surface</code>)" in markup(app)
    assert len(RENAMED.findall(markup(app))) == markup(app).count("<mark") == 1
    assert re.findall(r'"marked"><i>(\d+)', markup(app)) == ([str(line)] if line else [])
    assert (html.escape(HOSTILE_TEXT) in markup(app)) == bool(line)
    assert ("398 lines left out" in plain_text(app)) == (path == "README.md")


@pytest.mark.skipif(not ocr.is_installed(), reason="the extra ocr is not installed")
def test_a_renamed_method_is_marked_on_the_picture(drawn, downloads):
    app = open_page("diagrams", image="shapes.png")
    assert "Out of date in 1 place" in app.warning[0].value
    marked = np.asarray(Image.open(io.BytesIO(downloads["diagram.png"]())))
    rows, columns = np.nonzero((marked != np.asarray(class_diagram())).any(axis=2))
    # The line `+ area() : float` of the box Shape, with its number.
    assert 86 <= rows.min() < rows.max() <= 106
    assert 155 <= columns.min() < 200 < columns.max() <= 280


def test_lag_and_switching_off_are_told(drawn, tmp_path, monkeypatch):
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(tmp_path))
    drawn.write({"coupdate.toml": "[diagrams]\nenabled = false\n"})
    build(drawn.path, warehouse=tmp_path)
    drawn.write({"coupdate.toml": None})  # it is the build's setting that counts
    assert "switched off for the last build" in open_page("diagrams").info[0].value
    assert "UML diagrams" not in metrics(open_page("overview"))

    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(drawn.path / ".coupdate"))
    drawn.commit({"shapes.py": CODE})
    assert "1 commit behind" in plain_text(open_page("diagrams", image="shapes.puml"))


def test_an_upload_is_classified_or_refused(shown):
    app = open_page("diagrams", view="upload", overlay="on")
    drawing = saved(class_diagram())
    for data, said in ((drawing, "Class diagram"), (saved(Image.new("L", (2000, 1))), "Not a diagram")):
        assert said in plain_text(rerun(app.file_uploader[0].set_value(("a.png", data, "image/png"))))
        assert len(app.image) == 1
    app = rerun(app.file_uploader[0].set_value(("b.png", drawing[:200], "image/png")))
    assert "cannot be read" in plain_text(app)
    assert not app.image


@pytest.mark.parametrize(
    ("mode", "size", "image_format", "shown_size"),
    [
        ("RGB", (1350, 1560), "PNG", (1350, 1560)),
        ("P", (1, 2000), "GIF", (1, 2000)),
        ("CMYK", (1, 1), "JPEG", (1, 1)),
        ("I;16", (2000, 1), "TIFF", (2000, 1)),
        ("LA", (65_535, 1), "PNG", (13_107, 1)),
    ],
)
def test_a_picture_keeps_its_pixels_whatever_its_shape(mode, size, image_format, shown_size):
    data, mark = saved(Image.new(mode, size), image_format), pictures.Mark((0, 0, 1, 1), "#d12f3f", 1)
    for with_overlay in (False, True):
        picture = pictures.viewable(data, with_overlay, (mark,))
        assert (Image.open(io.BytesIO(picture.png)).size, picture.full_size) == (shown_size, size)
