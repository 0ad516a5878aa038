"""Only what is drawn counts: the branches that PlantUML takes, and the page that a picture shows."""

import html
import json
from urllib.parse import quote

import pytest
from drawings import png_with
from drawn_projects import python

from coupdate.sources.diagrams.boxes import DiagramError
from coupdate.sources.diagrams.reading import read_drawing

CART = "class Cart {\nitems\ncheckout()\n%s\n}"
TWO_PAGES = "@startuml\nclass Cart\nclass Item\nnewpage\nclass Cart\nclass Order\n@enduml\n"


def script(text):
    return f"@startuml\n{text}\n@enduml\n"


def titles(content):
    drawing = read_drawing(content.encode() if isinstance(content, str) else content)
    return drawing and [" ".join(box.title.name for box in page) for page in drawing.pages]


def about_diagrams(found):
    return [one for one in found if one["evidence"][0]["kind"] == "outdated_diagram"]


def drawio(*pages):
    """Each page is the text and the width of a box that is 100 high."""
    cell = '<mxCell vertex="1" value="{}"><mxGeometry x="70" width="{}" height="100"/></mxCell>'
    models = (cell.format(text.replace(" ", "&#10;"), width) for text, width in pages)
    return f"<mxfile>{''.join(f'<diagram><mxGraphModel>{one}</mxGraphModel></diagram>' for one in models)}</mxfile>"


@pytest.mark.parametrize(
    ("opening", "drawn"),
    [
        ("!ifdef A", "No"),
        ("!define A\n!ifdef A", "Yes"),
        ("!define A\n!undef A\n!ifndef A", "Yes"),
        ("!define A\n!ifdef A && !(B || C)", "Yes"),
        ("/'\n!define A\n'/\n' !define A\n!ifdef A", "No"),
        ("!if 0\n!define A\n!include other.iuml\n!if 1\n!endif\n!endif\n!ifdef A", "No"),
        ('!define LEVEL full\n!if LEVEL == "full"', "Yes"),
        ("!define A 0\n!if A", "Yes"),
        ("!$a = 0\n!$a ?= 1\n!if $a", "No"),
        ('!$a ?= 10\n!$b = $a\n!if ($b > 9) && "10" < 9', "Yes"),
        ("!if 1 || 0 && 0", "Yes"),
        ('!if %not(%true()) || %variable_exists("$a")', "No"),
        ("!if 0\nclass Never\n!elseif 1\nclass First\n!elseif 1", "First"),
        ("!procedure p()\n!if 1\nclass Never\n!endif\n!endprocedure\n!if 1", "Yes"),
        ("!include other.iuml\n!$a = 1\n!if $a || $b", "Yes"),
        ("!include other.iuml\n!ifdef A", None),
        ("!$a = 1\n!procedure p()\n!$a = 0\n!endprocedure\n!if $a", None),
        ('!$a = 1\n!if %getenv("A")\n!$a = 0\n!endif\n!if $a', None),
        ("!$a = 0\n!while $a < 2\n!$a = $a + 1\n!endwhile\n!if $a", None),
        ("!if 1 - 1", None),
        ("!if (1", None),
        ("!if " + "(" * 5000 + "1" + ")" * 5000, None),
        ("!if " + "(" * 199, None),
        ("!if " + "9" * 5000, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_condition_is_decided_as_plantuml_does_or_not_at_all(opening, drawn):
    text = script(f"class A\n{opening}\nclass Yes\n!else\nclass No\n!endif")
    assert titles(text) == [f"A {drawn}" if drawn else "A"]
    assert bool(read_drawing(text.encode()).gap) == (drawn is None)


def test_what_an_undecided_line_may_hide_is_not_shown_and_a_style_does_not_matter():
    text = script("!include other.iuml\nclass A\nclass B\n!ifdef X\n%s\n!endif")
    assert titles(text % "hide B") == ["A"]
    assert not read_drawing((text % "skinparam monochrome true").encode()).gap


def test_conditions_nest_only_so_deep():
    assert titles(script("!if 1\n" * 200 + "class A")) == ["A"]
    with pytest.raises(DiagramError, match="nests conditions"):
        titles(script("!if 1\n" * 201))


def test_a_png_is_read_from_what_plantumls_preprocessor_made():
    source = script("!include other.iuml\n!ifdef A\nclass Cart\n!else\nclass Old\n!endif")
    assert titles(png_with("plantuml", f"{source}\n{script('class Cart')}\n1.2026.5")) == ["Cart"]


def test_a_script_shows_all_its_pages_and_an_svg_the_one_with_its_words():
    assert titles(TWO_PAGES) == ["Cart Item", "Cart Order"]
    assert titles(f"<svg><text>Cart</text><text>Order</text><!--\n{TWO_PAGES}--></svg>") == ["Cart Order"]
    source = html.escape(drawio(("Cart +add() +pay()", 90), ("Order +hold() +ship()", 90)))
    drawn = "<foreignObject><div>Order</div><div>+hold()<br/>+ship()</div></foreignObject>"
    assert titles(f'<svg content="{source}">{drawn}</svg>') == ["Order"]
    assert titles(f'<svg content="{source}"><text>Cart</text></svg>') is None


@pytest.mark.parametrize(
    ("size", "shown"),
    [((101, 101), ["Cart"]), ((442, 242), ["Order"]), ((301, 101), None), ((401, 101), None), ((900, 50), None)],
)
def test_a_drawio_png_shows_the_only_page_of_its_size(size, shown):
    pages = [("Cart +a() +b()", 100), ("Order +a() +b()", 200), ("Flow", 300), *[("Twin +a() +b()", 400)] * 2]
    assert titles(png_with("mxfile", quote(drawio(*pages)), size)) == shown


def test_a_hidden_layer_of_drawio_shows_nothing():
    box = '<mxCell vertex="1" parent="{}" value="{}&#10;+a()&#10;+b()"><mxGeometry x="{}"/></mxCell>'
    cells = [
        '<mxCell id="0"/><mxCell id="now" parent="0"/><mxCell id="then" parent="0" visible="0"/>',
        '<mxCell id="group" vertex="1" parent="then"/>',
        box.format("now", "Cart", 0),
        box.format("then", "Basket", 200),
        box.format("group", "Trolley", 400),
    ]
    assert titles(f"<mxfile><diagram><mxGraphModel>{''.join(cells)}</mxGraphModel></diagram></mxfile>") == ["Cart"]


def test_the_report_and_check_go_by_what_is_drawn(repo, run):
    pages = quote(drawio(("Cart -items +checkout() +add_item()", 100), ("Cart +items +checkout() ...", 200)))
    diagrams = {
        "skipped.puml": script(CART % "!ifdef ALL\nadd_item()\n!endif"),
        "taken.puml": script("!define ALL\n" + CART % "!ifndef ALL\nempty()\n!else\nadd_item()\n!endif"),
        "undecided.puml": script("!include other.iuml\n" + CART % "!ifdef ALL\nadd_item()\nadd_line()\n!endif"),
        "first.drawio.png": png_with("mxfile", pages, (101, 101)),
        "second.drawio.png": png_with("mxfile", pages, (201, 101)),
        "pages.png": png_with("plantuml", script(f"{CART % ''}\nnewpage\n{CART % 'add_item()'}")),
    }
    cart = python("Cart", "add_item", "checkout", fields=["items"])
    repo.commit({"cart.py": cart} | diagrams)

    repo.write({"cart.py": cart.replace("def add_item", "def add_line")})
    answer = json.loads(run("check", "--format", "json", cwd=repo.path).stdout)
    assert {one["path"] for one in about_diagrams(answer["suggestions"])} == {"taken.puml", "first.drawio.png"}
    assert [(one["path"], one["line"]) for one in about_diagrams(answer["places"])] == [("taken.puml", 9)]

    repo.commit({"cart.py": cart.replace("def add_item", "def add_line")})
    result = run("report", "stale-diagrams", "--format", "json", cwd=repo.path)
    assert {row["path"]: row["verdict"] for row in json.loads(result.stdout)} == {
        "skipped.puml": "fresh",
        "taken.puml": "stale",
        "undecided.puml": "unknown",
        "first.drawio.png": "stale",
        "second.drawio.png": "fresh",
    }
    assert "undecided.puml: line 7 depends on a condition" in result.stderr
