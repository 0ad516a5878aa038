"""Places a graph's nodes on a loose grid and routes the links between them."""

import math
from collections.abc import Sequence
from itertools import accumulate

from picture_generator.canvas import Box, Canvas, Point, between
from picture_generator.words import VERBS, name, phrase


def place(canvas: Canvas, sizes: Sequence[Point], columns: int | None = None, watermark: bool = False) -> list[Box]:
    """Start a canvas that holds boxes of these sizes, sometimes in a frame or on grid paper."""
    rng, em = canvas.rng, canvas.em
    columns = columns or max(1, round(math.sqrt(len(sizes)) * rng.uniform(0.8, 1.6)))
    slots = sorted(rng.sample(range(int(len(sizes) * rng.uniform(1, 1.4))), len(sizes)))
    cells = [(slot % columns, slot // columns) for slot in slots]
    gaps = rng.uniform(1.5, 8) * em, rng.uniform(2.5, 6) * em
    edges = []
    for axis in (0, 1):
        spans = [0.0] * (max(cell[axis] for cell in cells) + 1)
        for cell, size in zip(cells, sizes, strict=True):
            spans[cell[axis]] = max(spans[cell[axis]], size[axis] + gaps[axis])
        edges.append(list(accumulate(spans, initial=2.5 * em)))
    canvas.start(edges[0][-1] + 2.5 * em, edges[1][-1] + 2.5 * em)
    backdrop(canvas, watermark or canvas.chance(0.02))
    jitter = rng.choice((0, 0, 0.2, 0.3))
    boxes = []
    for cell, size in zip(cells, sizes, strict=True):
        x, y = (
            sum(edges[axis][cell[axis] : cell[axis] + 2]) / 2 + gaps[axis] * rng.uniform(-jitter, jitter)
            for axis in (0, 1)
        )
        boxes.append(Box.around(round(x), round(y), *size))
    return boxes


def backdrop(canvas: Canvas, watermark: bool = False) -> None:
    em, (width, height), style = canvas.em, canvas.image.size, canvas.style
    faint = abs(style.paper - canvas.rng.choice((8, 14, 22)))
    if canvas.chance(0.1):
        for step in range(0, max(width, height), canvas.rng.choice((em, 2 * em))):
            canvas.draw.line((step, 0, step, height), faint)
            canvas.draw.line((0, step, width, step), faint)
    for y in range(em, height, 2 * em) if watermark else ():
        for x in range(0, width, 10 * em):
            canvas.text((x, y), "UNREGISTERED", faint)
    if canvas.chance(0.1):
        canvas.text((width / 2, 1.2 * em), phrase(canvas.rng), align=0.5, bold=True)
    if canvas.chance(0.16):
        title = name(canvas.rng)
        tab = canvas.width(title) + 2 * em
        canvas.draw.rectangle((4, 4, width - 5, height - 5), None, style.pen)
        canvas.line([(4, 2 * em), (tab - em / 2, 2 * em), (tab, 1.4 * em), (tab, 4)])
        canvas.text((10, em + 2), title)


def group(canvas: Canvas, boxes: Sequence[Box], kind: str) -> None:
    """Surround some boxes with a titled "package", "frame" or "area"."""
    rng, em, style = canvas.rng, canvas.em, canvas.style
    left, top, right, bottom = zip(*boxes, strict=True)
    outer, title = Box(min(left) - em, min(top) - 2 * em, max(right) + em, max(bottom) + em), name(rng)
    fill = rng.choice((None, abs(style.paper - 12)))
    canvas.draw.rounded_rectangle(outer, rng.choice((0, em)) * (kind == "area"), fill, style.pen)
    if kind == "package":
        canvas.draw.rectangle((outer.left, outer.top - 1.4 * em, outer.left + 6 * em, outer.top), fill, style.pen)
    centred = canvas.chance(0.5)
    canvas.text((outer.centre[0] if centred else outer.left + em, outer.top + em), title, align=0.5 * centred)


def note(canvas: Canvas, box: Box) -> None:
    canvas.shape("note", box)
    for y in range(int(box.top + canvas.em), int(box.bottom - canvas.em / 2), canvas.leading):
        text = phrase(canvas.rng, 4)
        while text and canvas.width(text) > box.right - box.left - canvas.em:
            text = text[:-2]
        canvas.text((box.left + 4, y), text, canvas.style.label)


def neighbours(canvas: Canvas, boxes: Sequence[Box]) -> list[tuple[Box, Box]]:
    """Links from most boxes to one or two near, earlier ones."""
    links = []
    for number, box in enumerate(boxes):
        near = sorted(boxes[:number], key=lambda other: math.dist(other.centre, box.centre))[:2]
        canvas.rng.shuffle(near)
        links += [(box, other) for other in near[: canvas.rng.choice((1, 1, 1, 2))]]
    return links


def _exit(box: Box, towards: Point) -> Point:
    x, y = box.centre
    share = min((box.right - x) / max(abs(towards[0] - x), 1), (box.bottom - y) / max(abs(towards[1] - y), 1))
    return between((x, y), towards, share)


def route(start: Box, end: Box, links: str) -> list[Point]:
    """The points of a "straight", "curved" or "square" link."""
    if links == "curved":
        pull = between((start.centre[0], end.centre[1]), between(start.centre, end.centre, 0.5), 0.55)
        tail, tip = _exit(start, pull), _exit(end, pull)
        return [between(between(tail, pull, t / 8), between(pull, tip, t / 8), t / 8) for t in range(9)]
    if links == "straight":
        return [_exit(start, end.centre), _exit(end, start.centre)]
    if start.top > end.bottom or end.top > start.bottom:
        first, last = (start.top, end.bottom) if start.top > end.bottom else (start.bottom, end.top)
        bend = first + (last - first) * 0.4
        x, to = start.centre[0], end.centre[0]
        return [(x, first), (x, bend), (to, bend), (to, last)]
    y = (max(start.top, end.top) + min(start.bottom, end.bottom)) / 2
    return [(start.left, y), (end.right, y)] if start.left > end.left else [(start.right, y), (end.left, y)]


def label(canvas: Canvas, points: Sequence[Point], words: Sequence[str] = VERBS) -> None:
    x, y = between(points[0], points[-1], 0.5)
    canvas.text((x + 3, y - 0.7 * canvas.em), canvas.rng.choice(words), align=canvas.rng.choice((0, 0.5)))
