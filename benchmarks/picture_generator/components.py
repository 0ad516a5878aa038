"""Component diagrams, in the notations of UML 1 and UML 2."""

import math
from collections.abc import Sequence

from picture_generator.canvas import Box, Canvas, Point, between
from picture_generator.layout import group, label, neighbours, place, route
from picture_generator.words import count, name


def _tabs(canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
    """The two small boxes across a component's left side."""
    for offset in (-height, height):
        tab = Box.around(x, y + offset * 0.85, width, height)
        canvas.draw.rectangle(tab, canvas.style.fill, canvas.style.pen)


def _interface(canvas: Canvas, points: Sequence[Point], socket: bool) -> None:
    em, style = canvas.em, canvas.style
    middle = len(points) // 2
    x, y = between(points[middle - 1], points[middle], 0.5)
    canvas.line(points)
    if socket:
        turn = math.degrees(math.atan2(points[-1][1] - y, points[-1][0] - x))
        canvas.draw.arc(Box.around(x, y, 1.7 * em, 1.7 * em), turn - 80, turn + 80, style.pen, style.stroke)
    canvas.draw.ellipse(Box.around(x, y, 1.1 * em, 1.1 * em), style.fill, style.pen, style.stroke)
    if canvas.chance(0.6):
        canvas.text((x, y + 1.5 * em), name(canvas.rng), align=0.5)


def component_diagram(canvas: Canvas) -> None:
    rng, em = canvas.rng, canvas.em
    old, stereotype, ports, bold, labelled = (canvas.chance(p) for p in (0.35, 0.4, 0.25, 0.5, 0.3))
    links, radius = rng.choice(("square", "square", "straight", "curved")), rng.choice((0, 0, 0, 0.3, 0.6)) * em
    titles = [["«component»"] * stereotype + [name(rng)] for _ in range(count(rng, 2, 12))]
    wide, tall, balls = rng.uniform(3, 7), rng.uniform(2.8, 6), rng.choice((0, 0, 0.6, 1))
    sizes = [(max(map(canvas.width, title)) + wide * em, tall * em * rng.choice((1, 1, 1.3))) for title in titles]
    boxes = place(canvas, sizes)
    for first in range(0, len(boxes) - 1, 4) if canvas.chance(0.4) else ():
        group(canvas, boxes[first : first + rng.randint(2, 3)], rng.choice(("package", "frame")))
    routes = [route(start, end, links) for start, end in neighbours(canvas, boxes)]
    head, dashed = rng.choice(("open", "open", "solid", "")), canvas.chance(0.65)
    for points in routes:
        if canvas.chance(balls):
            _interface(canvas, points, canvas.chance(0.7))
        else:
            canvas.arrow(points, head, dashed)
            if labelled:
                label(canvas, points)
    high, size = canvas.chance(0.5), rng.uniform(0.7, 1.5) * em
    tabs_at = rng.choice((0.5, 0.5, 0.35))
    for box, title in zip(boxes, titles, strict=True):
        canvas.rectangle(box, radius)
        x, y = box.centre
        canvas.caption((x, box.top + 0.8 * em * (len(title) + 0.5) if high else y), title, bold)
        if old:
            _tabs(canvas, box.left, box.top + tabs_at * (box.bottom - box.top), 1.7 * size, 0.6 * size)
        else:
            icon = Box.around(box.right - 0.9 * size, box.top + size, size, 1.2 * size)
            canvas.draw.rectangle(icon, None, canvas.style.pen)
            _tabs(canvas, icon.left, icon.centre[1], 0.55 * size, 0.25 * size)
    for points in routes if ports else ():
        canvas.draw.rectangle(Box.around(*points[0], size, size), canvas.style.fill, canvas.style.pen)
