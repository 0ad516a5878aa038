"""The informal diagrams of a README: layers, trees, steps and services. They have boxes and titles, but no UML."""

from dataclasses import replace

from picture_generator.canvas import Box, Canvas
from picture_generator.cards import Card, Cards
from picture_generator.layout import group, label, neighbours, place, route
from picture_generator.looks import random_look
from picture_generator.words import count, name, phrase


def _layers(canvas: Canvas) -> None:
    """Bands, one over another, each with a title and a row of boxes."""
    rng, em = canvas.rng, canvas.em
    width, tall, gap = rng.uniform(36, 70) * em, rng.uniform(6, 9) * em, rng.choice((0, 0.5, 2, 3)) * em
    layers, radius, ruled = count(rng, 2, 6), rng.choice((0, 0.6 * em)), canvas.chance(0.25)
    canvas.start(width + 2 * em, layers * (tall + gap) + 2 * em)
    for layer in range(layers):
        top, parts = em + layer * (tall + gap), count(rng, 1, int(width / em / 10))
        canvas.rectangle(Box(em, top, em + width, top + tall), radius, abs(canvas.style.paper - rng.randint(0, 30)))
        canvas.text((em + width / 2, top + em), f"{name(rng)} layer", align=0.5, bold=True)
        if ruled:
            canvas.line([(em, top + 1.8 * em), (em + width, top + 1.8 * em)])
        if layer and gap > em:
            canvas.arrow([(em + width / 2, top - gap), (em + width / 2, top)], "solid")
        for part in range(parts):
            box = Box.around(
                em + width * (part + 0.5) / parts, top + tall / 2 + em, width / parts - em, tall - 3.5 * em
            )
            canvas.rectangle(box, radius)
            canvas.caption(box.centre, [phrase(rng, 1)])


def _steps(canvas: Canvas) -> None:
    """Cards of centred prose, with plain arrows between them."""
    rng = canvas.rng
    look = replace(random_look(rng), rows="centred", row_icons=0, title_icon="", title_left=False, divider="none")
    look = replace(look, header=rng.choice(("plain", "plain", "dark")))
    cards = Cards(canvas, look)
    rows = ([(phrase(rng, 2), "") for _ in range(rng.randint(1, 3))] for _ in range(count(rng, 3, 10)))
    steps = [Card([name(rng)], [part]) for part in rows]
    sizes = [cards.size(step) for step in steps]
    boxes = place(canvas, [(max(width for width, _ in sizes), height) for _, height in sizes])
    for first in range(0, len(boxes), 3) if canvas.chance(0.4) else ():
        group(canvas, boxes[first : first + rng.randint(1, 2)], "area")
    for end, start in neighbours(canvas, boxes):
        canvas.arrow(route(start, end, look.links), "solid")
    for step, box in zip(steps, boxes, strict=True):
        cards.draw(step, box)


def _tree(canvas: Canvas) -> None:
    """A mind map, an organisation chart, or entities with their attributes around them."""
    rng, em = canvas.rng, canvas.em
    shapes = rng.choice((["box"], ["rounded"], ["ellipse"], ["box", "ellipse", "ellipse", "diamond"]))
    texts = [phrase(rng, 1) for _ in range(count(rng, 5, 24))]
    boxes = place(canvas, [(canvas.width(text) + 2.5 * em, 2.8 * em) for text in texts])
    links = rng.choice(("square", "straight", "curved"))
    for start, end in neighbours(canvas, boxes):
        canvas.line(route(start, end, links))
    for text, box in zip(texts, boxes, strict=True):
        canvas.shape(rng.choice(shapes), box)
        canvas.caption(box.centre, [text])


def _services(canvas: Canvas) -> None:
    """Pictograms with captions, as in the diagram of a cloud deployment."""
    rng, em = canvas.rng, canvas.em
    boxes = place(canvas, [(7 * em, 6 * em)] * count(rng, 3, 12))
    framed, links = canvas.chance(0.4), rng.choice(("square", "straight"))
    for first in range(0, len(boxes), 4):
        group(canvas, boxes[first : first + 2], "area")
    for end, start in neighbours(canvas, boxes):
        points = route(start, end, links)
        canvas.arrow(points, rng.choice(("solid", "open")), canvas.chance(0.2))
        if canvas.chance(0.4):
            label(canvas, points)
    for box in boxes:
        if framed:
            canvas.rectangle(box, em / 2)
        x, y = box.centre
        canvas.icon((x, y - 0.7 * em), rng.choice(("disc", "block", "ring")), 3.2)
        canvas.icon((x, y - 0.7 * em), "glyph", 2)
        canvas.text((x, box.bottom - em), name(rng)[:10], align=0.5)


def overview(canvas: Canvas) -> None:
    canvas.rng.choice((_layers, _steps, _tree, _services))(canvas)
