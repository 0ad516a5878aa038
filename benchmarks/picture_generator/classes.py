"""Class diagrams, and the database diagrams that look most like them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from picture_generator.canvas import Box, Canvas, Point, between
from picture_generator.cards import Card, Cards, Row
from picture_generator.layout import group, label, neighbours, note, place, route
from picture_generator.looks import Look, random_look
from picture_generator.words import NOUNS, SQL_TYPES, TYPES, count, field, method, name


def _member(rng: Random, look: Look, sign: str, is_method: bool) -> Row:
    text, kind = (method(rng, False) if is_method else field(rng, False)), rng.choice(TYPES)
    if is_method and look.types != "none" and rng.random() < 0.4:
        text = f"{text[:-1]}{', '.join(field(rng) for _ in range(count(rng, 1, 3)))})"
    if look.types in ("right", "column"):
        return sign + text, kind
    return sign + {"inline": f"{text} : {kind}", "before": f"{kind} {text}", "none": text}[look.types], ""


def _class(rng: Random, look: Look, signs: Sequence[str], members: Sequence[range]) -> Card:
    title = ["«interface»"] * (rng.random() < 0.2) + [name(rng)] + [rng.choice(("Class", "com.shop"))] * look.subtitle
    parts = [
        [_member(rng, look, rng.choice(signs), bool(is_method)) for _ in range(count(rng, rows.start, rows.stop))]
        for is_method, rows in enumerate(members)
    ]
    return Card(title, [part for part in parts if part or look.keeps_empty])


def _associations(canvas: Canvas, look: Look, boxes: Sequence[Box], bare: bool) -> None:
    rng, annotated = canvas.rng, canvas.chance(0.5)
    inherits = "wedge" if look.solid_heads else "triangle"
    heads = [inherits, inherits, *rng.sample(("diamond", "filled", "open", "open", ""), 3)]
    telling = rng.choice((inherits, inherits, "filled", "diamond", ""))
    if bare:
        heads, annotated = ([inherits], False) if telling == inherits else ([rng.choice(("open", ""))], True)
    for start, end in neighbours(canvas, boxes):
        # Without compartments, only the arrowheads and the multiplicities tell a class diagram from a block diagram.
        head = telling if bare and canvas.chance(0.4) else rng.choice(heads)
        points = route(start, end, look.links if canvas.chance(0.85) else "straight")
        canvas.arrow(points, head, head in (inherits, "open") and canvas.chance(0.3))
        if annotated and head != inherits:
            for tip, towards in ((points[0], points[1]), (points[-1], points[-2])):
                x, y = between(tip, towards, canvas.em / max(canvas.em, math.dist(tip, towards)))
                canvas.text((x + 4, y - 5), rng.choice(("1", "*", "0..1", "1..*")))
            if canvas.chance(0.4):
                label(canvas, points)


def class_diagram(canvas: Canvas) -> None:
    rng, look = canvas.rng, random_look(canvas.rng)
    canvas.restyle(look.tones, look.sketched)
    most, em = rng.choice((0, 0, 2, 3, 5, 8, 12, 20)), canvas.em
    if most > 2 and canvas.chance(0.22):
        nodes = rng.choice((1, 1, 2))
    else:
        nodes = rng.randint(15, 36) if em < 13 and canvas.chance(0.1) else count(rng, 3, 14 if em < 14 else 7)
    if not most:
        look = replace(look, keeps_empty=look.keeps_empty and canvas.chance(0.4))
    if most and canvas.chance(0.2) and look.types == "inline":
        look = replace(look, types="none")
    signs = ("",) if look.row_icons or canvas.chance(0.2) else rng.choice((("+", "-"), ("+ ", "- ", "# ")))
    least = 2 * (nodes < 3)
    members = [range(least, most), range(least, most) if canvas.chance(0.85) else range(0)]
    cards, classes = Cards(canvas, look), [_class(rng, look, signs, members) for _ in range(nodes)]
    sizes = [cards.size(card) for card in classes]
    if not most and not look.keeps_empty and not look.title_icon and canvas.chance(0.4):  # stretched by hand
        sizes = [(width, height * rng.choice((1, 2, 2.5))) for width, height in sizes]
    notes: list[Point] = [(rng.uniform(8, 16) * em, rng.uniform(3, 6) * em)] * rng.choice((0, 0, 0, 0, 0, 1, 2))
    boxes = place(canvas, [*sizes, *notes], watermark=look.watermark and canvas.chance(0.5))
    if nodes > 3 and canvas.chance(0.15):
        group(canvas, boxes[: rng.randint(2, 4)], "package")
    if not most or canvas.chance(0.6 if look.divider == "heading" else 0.9):
        _associations(canvas, look, boxes[:nodes], bare=not most)
    for box in boxes[nodes:]:
        canvas.line(route(box, boxes[nodes - 1], "straight"), dashed=True)
        note(canvas, box)
    for card, box in zip(classes, boxes, strict=False):
        cards.draw(card, box)


# Each with the width, in ems, of its ruled column of keys.
_DATABASE_TOOLS = {
    "draw.io, Lucidchart": (Look(types="none"), 2.5),
    "Visio": (Look("pale", types="column"), 3),
    "dbdiagram.io, DrawSQL": (Look("dark", "none", types="right", title_left=True, rows="striped", tones="flat"), 0),
    "Mermaid": (Look(types="column", rows="ruled", links="curved", tones="pale"), 0),
    "MySQL Workbench": (Look("pale", "shade", "disc", 1, "none", title_left=True, radius=0.5), 0),
    "pgAdmin, SQL Server": (Look("plain", row_icons=1, types="none", title_left=True, rows="ruled", tones="faint"), 0),
}


def database_diagram(canvas: Canvas) -> None:
    rng = canvas.rng
    look, keys = rng.choice(list(_DATABASE_TOOLS.values()))
    canvas.restyle(look.tones)
    em, style = canvas.em, canvas.style
    cards, tables = Cards(canvas, look, keys * em), []
    for _ in range(count(rng, 2, 10)):
        columns = [("_".join(rng.sample(NOUNS, count(rng, 1, 2))), rng.choice(SQL_TYPES)) for _ in range(12)]
        rows = [(f"{a} {b}", "") if look.types == "none" else (a, b) for a, b in columns[: count(rng, 3, 12)]]
        footer = [[("Indexes", "")]] * (look.divider == "shade")
        tables.append(Card([rng.choice(NOUNS) + "s"], [rows[:1], rows[1:]] if keys else [rows, *footer]))
    boxes = place(canvas, [cards.size(table) for table in tables])
    for start, end in neighbours(canvas, boxes):
        points = route(start, end, look.links)
        canvas.arrow(points, "crow", look.divider == "shade")
        canvas.arrow(points[1::-1], "bars", look.divider == "shade")
    for table, box in zip(tables, boxes, strict=True):
        cards.draw(table, box)
        top = box.top + cards.size(table._replace(parts=[]))[1]
        if keys or look.types == "column":
            x = box.left + (keys * em or cards.indent + max(canvas.width(row[0]) for row in table.parts[0]) + em / 2)
            canvas.line([(x, top), (x, box.bottom)], tone=style.border)
        if keys:
            canvas.text((box.left + 3, top + cards.pad + cards.step / 2), "PK", style.label, bold=True)
