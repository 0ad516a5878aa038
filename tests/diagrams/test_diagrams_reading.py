"""The classes and members that each format shows."""

import textwrap
import unicodedata

import pytest
from drawings import CLASSES, MODEL, compressed_drawio, deflated, drawio_png, drawio_svg, png_with
from drawn_projects import CASES
from hypothesis import given
from hypothesis import strategies as st

from coupdate.diagrams.ocr import TextLine
from coupdate.diagrams.picture_boxes import read_boxes
from coupdate.sources.diagrams.boxes import DiagramError, Text, box_of
from coupdate.sources.diagrams.definitions import read_definitions, types_named_in
from coupdate.sources.diagrams.reading import read_drawing
from coupdate.sources.diagrams.spelling import key
from pictures import class_diagram

SHOP = "Cart: items addItem() checkout() | Item:"
MERMAID, PLANTUML = CLASSES["mermaid"], CLASSES["plantuml"]
BARE = PLANTUML.removeprefix("@startuml\n").removesuffix("@enduml\n")
AFTER = "Prose --> Words\nclass Example {\n}\n"
PACKED = (
    deflated(BARE)
    .rstrip("=")
    .translate(
        str.maketrans(
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_",
        )
    )
)


def told(page):
    def members(box):
        return "".join(f" {one.name}{'()' * (one.kind == 'method')}" for one in box.members)

    return " | ".join(f"{box.title.name}:{members(box)}" for box in page)


def read(content):
    drawing = read_drawing(content.encode() if isinstance(content, str) else content)
    return drawing and " || ".join(map(told, drawing.pages))


@pytest.mark.parametrize(("name", "line"), [("mermaid", 4), ("plantuml", 10), ("drawio", 6), ("umlet", 7), ("svg", 5)])
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_each_format_gives_its_names_and_their_lines(name, line, encoding, end):
    drawing = read_drawing(CLASSES[name].replace("\n", end).encode(encoding))
    assert (drawing.format, told(*drawing.pages)) == (name, SHOP)
    assert drawing.pages[0][0].members[1].at.line == line


@pytest.mark.parametrize("name", CLASSES)
def test_blank_lines_at_the_start_only_move_the_others(name):
    clean, moved = (read_drawing((start + CLASSES[name]).encode()).pages[0] for start in ("", "\n\n"))
    assert (told(moved), moved[0].title.at.line) == (SHOP, clean[0].title.at.line + 2)


@pytest.mark.parametrize("name", CLASSES)
@pytest.mark.parametrize(("encoding", "form"), [("cp1252", "NFC"), ("utf-8", "NFD")])
def test_accents_and_stereotypes_are_read_however_they_are_saved(name, encoding, form):
    text = CLASSES[name].replace("checkout", "größe").replace("&lt;&lt;root&gt;&gt;", "«root»")
    assert read(unicodedata.normalize(form, text).encode(encoding)) == SHOP.replace("checkout", "größe")


def test_the_second_byte_of_a_japanese_letter_is_no_brace():
    text = "@startuml\nclass Cart {\n+addItem(マップ)\n+checkout()\n}\nCart --> Item : ボタンを表示する\n@enduml"
    assert read(text.encode("cp932")) == "Cart: addItem() checkout() | Item:"


@pytest.mark.parametrize(
    "content",
    [
        f"# Title\n```mermaid\n---\ntitle: Shop\n---\n{MERMAID}```\n{AFTER}",
        textwrap.indent(f"~~~ mermaid\n{MERMAID}~~~\n", "> ") + AFTER,
        f'<div class="mermaid">\n{MERMAID}</div>\n{AFTER}',
        f"```plantuml\n{BARE}```\n{AFTER}",
        f"```puml\n{PLANTUML}```\n```mermaid\nsequenceDiagram\nA->>B: go()\n```\n{AFTER}",
        f".. mermaid::\n\n{textwrap.indent(MERMAID, '   ')}\n{AFTER}",
        f".. uml::\n   :scale: 50\n\n{textwrap.indent(BARE, '   ')}\n{AFTER}",
        f"[plantuml, shop, png]\n....\n{BARE}....\n{AFTER}",
        f"[mermaid]\n----\n{MERMAID}----\n{AFTER}",
        MODEL,
        compressed_drawio(),
        drawio_svg(),
        drawio_png(),
        png_with("plantuml", f"{PLANTUML}\nPlantUML version 1\n"),
        f"<svg><g><!--MD5=[0]\n{PLANTUML.replace('--', '- -')}--></g></svg>",
        f"<svg><g><!--SRC=[{PACKED}]--></g></svg>",
        "<svg><text><tspan y='1'>Cart</tspan><tspan y='2'>-items: int</tspan></text><text>+addItem()</text>"
        "<text>+checkout()</text><text>1..*</text><text>Item</text></svg>",
        f"```PlantUML\n{BARE}```\n{AFTER}",
        f"1. ```plantuml\n{textwrap.indent(BARE, '   ')}   ```\n{AFTER}",
        PLANTUML.replace("uml", "UML").replace("hide", "Hide").replace("down", "DOWN") + AFTER,
        "%%{init: {'theme': 'dark'}}%% " + MERMAID,
        f"[plantuml]\n---- \n{BARE}----\n{AFTER}",
        f"  .. UML::\n\n{textwrap.indent(BARE, chr(9))}\n{AFTER}",
        PLANTUML.replace("\n", "\r", 8),
    ],
    ids=range(24),
)
def test_a_diagram_is_found_inside_other_files(content):
    assert read(content) == SHOP


@pytest.mark.parametrize(
    "content",
    [
        "",
        "A README about uml and the word classDiagram.",
        "@startuml\nactor User\nentity Order\nUser -> Order : pay()\nOrder --> User\n@enduml",
        "@startuml\n[Web] --> [Store]\ninterface HTTP\n@enduml",
        "@startuml\n(*) --> Start\nIdle --> Busy\n@enduml",
        "<svg><text>Cart</text><text>add()</text><text>pay()</text></svg>",
        "<svg><text>Sales</text><text>2020</text></svg>",
        '<svg aria-roledescription="sequence"><text>Cart</text><text>add()</text><text>pay()</text></svg>',
        '<mxfile><diagram><mxGraphModel><mxCell vertex="1" value="Start"/></mxGraphModel></diagram></mxfile>',
        png_with("Comment", "class Cart"),
    ],
    ids=range(10),
)
def test_other_files_and_other_diagrams_hold_no_classes(content):
    assert read(content) is None


@pytest.mark.parametrize(
    ("line", "members"),
    [
        ("+ x, y : float", "x y"),
        ("#const std::map<int, Item*>& byId", "byId"),
        ("Addr string", "Addr"),
        ("log *Logger", "log"),
        ("T value", "value"),
        ("int : count", "count"),
        ("void : draw(x : int)", "draw()"),
        ("+ onClick : Function(int)", "onClick"),
        ("+ <T> List<T> find<T>(id : int = 0) : T", "find()"),
        ("/ age : int {readOnly}", "age"),
        ("RED = 1", "RED"),
        ("+größe() : int", "größe()"),
        ("+ operator==(other)", ""),
        ("keeps the state of the whole game", ""),
        ("-Holds values for day,week and year.", ""),
        ("-- private data --", ""),
    ],
)
def test_members_as_people_write_them(line, members):
    assert told([box_of([Text("A"), Text(line)])]) == f"A: {members}".strip()


def test_wrapped_parameters_are_no_members_and_dots_mean_more():
    box = box_of(map(Text, ["«interface»", "A", "+move(x: int,", "y: int)", "+stop()", "..."]))
    assert (told([box]), box.is_partial) == ("A: move() stop()", True)


def test_rectangles_right_under_each_other_are_one_class():
    cells = "".join(
        f'<mxCell vertex="1" value="{text}"><mxGeometry y="{y}" width="90" height="20"/></mxCell>'
        for y, text in ((20, "+add()&#10;+pay()"), (0, "Cart"), (90, "Item"))
    )
    assert read(f"<mxGraphModel>{cells}</mxGraphModel>") == "Cart: add() pay() | Item:"


def test_hidden_members_are_not_shown():
    assert read(PLANTUML.replace("hide Hidden", "hide Hidden\nhide C methods")) == "Cart: items | Item:"
    assert read(PLANTUML.replace("hide Hidden", "hide Hidden\nhide members")) == "Cart: | Item:"


def test_prose_does_not_change_a_documents_digest():
    texts = (
        f"{prose}\n```mermaid\n{script}```"
        for prose, script in (("a", MERMAID), ("b", MERMAID), ("a", MERMAID + "A\n"))
    )
    one, same, other = (read_drawing(text.encode()).digest for text in texts)
    assert one == same != other


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (CLASSES["drawio"][:200], "cut short"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]><svg><text>&a;</text></svg>', "entities"),
        ("<mxfile>" + "<a>" * 300, "nests"),
        ("<mxfile><diagram>no deflate</diagram></mxfile>", "damaged"),
        (f"<mxfile><diagram>{deflated(' ' * (17 << 20))}</diagram></mxfile>", "unpacks to over"),
        (drawio_png()[:60], "truncated"),
    ],
    ids=range(6),
)
def test_damage_and_excess_are_named(content, why):
    with pytest.raises(DiagramError, match=why):
        read(content)


@given(
    st.sampled_from(list(CLASSES.values())),
    st.integers(0, 700),
    st.integers(0, 40),
    st.text('<>{}"~:(\n\\A ', max_size=4),
)
def test_a_mangled_diagram_is_read_or_refused(text, start, length, put):
    try:
        drawing = read_drawing((text[:start] + put + text[start + length :]).encode())
    except DiagramError:
        return
    assert drawing is None or all(box.title.name for page in drawing.pages for box in page)


@pytest.mark.parametrize("name", CASES)
def test_the_quick_scan_finds_every_type_that_the_parser_does(name):
    for path, text in CASES[name].before.items():
        owners = {key(one.owner) for one in read_definitions(path, text)}
        assert owners and owners <= types_named_in(text)


def test_the_lines_of_a_picture_are_grouped_by_its_walls():
    rows = {"© Shape": 4, "- centre : Point": 27, "+ area0 : float": 69}
    lines = [TextLine(text, 184, 20 + y, 290, 36 + y) for text, y in rows.items()]
    lines += [TextLine("uses", 200, 280, 240, 296), TextLine("Circle", 85, 234, 125, 250)]
    lines += [TextLine("Polygon", 380, 234, 430, 250), TextLine("void", 440, 314, 478, 330)]
    lines += [TextLine("draw()", 335, 314, 380, 330)]
    page = read_boxes(class_diagram().convert("L"), lines)
    assert told(page) == "Shape: centre area() | Circle: | Polygon: draw()"
    assert page[0].members[0].at.area == (184, 47, 290, 63)
