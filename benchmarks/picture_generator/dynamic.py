"""Diagrams that are not static UML, in the same house styles: the hard negatives."""

from collections.abc import Sequence
from itertools import accumulate

from picture_generator.canvas import Box, Canvas, Point
from picture_generator.layout import backdrop, group, label, neighbours, note, place, route
from picture_generator.words import count, method, name, phrase


def _size(canvas: Canvas, shape: str, lines: Sequence[str], slack: Point) -> Point:
    em = canvas.em
    fixed = {"start": (1.5, 1.5), "end": (1.7, 1.7), "bar": (9, 0.4), "actor": (2, 3.6)}
    if shape in fixed:
        return fixed[shape][0] * em, fixed[shape][1] * em
    if not lines:
        return 2.4 * em, 2 * em
    grow = {"ellipse": 1.25, "diamond": 1.5}.get(shape, 1)
    width = max(map(canvas.width, lines)) + slack[0] * em
    return width * grow, (len(lines) * canvas.leading + slack[1] * em) * grow


def _graph(
    canvas: Canvas, shapes: Sequence[str], head: str, square: float, columns: int | None = None, groups: int = 0
) -> list[Box]:
    rng = canvas.rng
    rows, slack = rng.choice((1, 1, 2, 3)), (rng.uniform(1, 4), rng.uniform(0.6, 3))
    bare = {"start", "end", "bar", "actor", "diamond" if "start" in shapes else ""}
    texts = [[phrase(rng, 2) for _ in range(rng.randint(1, rows)) if shape not in bare] for shape in shapes]
    sizes = [_size(canvas, shape, lines, slack) for shape, lines in zip(shapes, texts, strict=True)]
    if not {"start", "actor"} & set(shapes) and canvas.chance(0.5):
        sizes = [(max(width for width, _ in sizes), height) for _, height in sizes]
    boxes = place(canvas, sizes, columns)
    labelled, bold = rng.choice((0, 0.3, 0.8)), canvas.chance(0.25)
    links = "square" if canvas.chance(square) else rng.choice(("straight", "curved"))
    for _ in range(groups):
        first = rng.randrange(len(boxes) - 1)
        group(canvas, boxes[first : first + 2], "area")
    for end, start in neighbours(canvas, boxes):
        points = route(start, end, links)
        canvas.arrow(points, head, canvas.chance(0.25 if "actor" in shapes else 0.03))
        if canvas.chance(labelled):
            label(canvas, points)
    for shape, box, lines in zip(shapes, boxes, texts, strict=True):
        canvas.shape(shape, box)
        canvas.caption(box.centre, lines, bold)
        if shape == "actor":
            canvas.text((box.centre[0], box.bottom + canvas.em), name(rng), align=0.5)
    return boxes


def use_case_diagram(canvas: Canvas) -> None:
    rng = canvas.rng
    shapes = ["ellipse"] * count(rng, 2, 13) + ["actor"] * rng.randint(1, 3)
    rng.shuffle(shapes)
    _graph(canvas, shapes, rng.choice(("", "", "open", "open", "triangle")), 0.05)


def activity_diagram(canvas: Canvas) -> None:
    rng, action = canvas.rng, canvas.rng.choice(("rounded", "pill"))
    steps = rng.choices((action, "diamond", "bar", "box"), (12, 4, 2, 0.5), k=count(rng, 3, 14))
    boxes = _graph(canvas, ["start", *steps, "end"], rng.choice(("open", "solid")), 0.8, rng.randint(1, 3))
    if canvas.chance(0.3):
        width, height = canvas.image.size
        canvas.line([(2, 2.4 * canvas.em), (width - 3, 2.4 * canvas.em)])
        for x in (2, max(box.right for box in boxes[:2]) + canvas.em, width - 3):
            canvas.line([(x, 2), (x, height - 3), (2, height - 3), (2, 2), (x, 2)])
            canvas.text((x + 2 * canvas.em, canvas.em), name(rng))


def state_diagram(canvas: Canvas) -> None:
    rng = canvas.rng
    shapes = ["start", *[rng.choice(("rounded", "rounded", "pill"))] * count(rng, 2, 8), "end"]
    boxes = _graph(canvas, shapes, "open", 0.2)
    for end, start in neighbours(canvas, boxes):
        label(canvas, route(start, end, "straight"), [phrase(rng, 2)])
    for box in boxes[1:-1] if canvas.chance(0.4) else ():  # a compartment for the state's actions
        y = box.bottom - 0.6 * canvas.em
        canvas.line([(box.left, y), (box.right, y)], tone=canvas.style.border)


def flowchart(canvas: Canvas) -> None:
    rng, ends = canvas.rng, canvas.rng.choice(("pill", "ellipse", "rounded"))
    steps = rng.choices(("box", "diamond", "slanted"), (6, 2, 1), k=count(rng, 2, 11))
    _graph(canvas, [ends, *steps, ends], rng.choice(("solid", "solid", "open")), 0.8, rng.randint(1, 3))


def block_diagram(canvas: Canvas) -> None:
    rng = canvas.rng
    block = rng.choice(("box", "box", "rounded"))
    shapes = rng.choices((block, "cylinder", "ellipse"), (12, 1, 1), k=count(rng, 3, 13 if canvas.chance(0.9) else 40))
    _graph(canvas, shapes, rng.choice(("solid", "solid", "solid", "open", "")), 0.6, groups=rng.choice((0, 0, 1, 3)))


def sequence_diagram(canvas: Canvas) -> None:
    rng, em, style = canvas.rng, canvas.em, canvas.style
    titles = [":" + name(rng) for _ in range(count(rng, 2, 7))]
    gap, step, head = rng.uniform(3, 9) * em, rng.uniform(2, 4) * em, rng.uniform(2, 4) * em
    edges = list(accumulate((canvas.width(title) + gap for title in titles), initial=2.0 * em))
    columns = [round((edges[n] + edges[n + 1]) / 2) for n in range(len(titles))]
    levels = [round(head + 3 * em + step * (row + 1)) for row in range(count(rng, 2, 16))]
    foot = levels[-1] + 2 * step
    canvas.start(edges[-1] + 2 * em, foot + head + em)
    backdrop(canvas)
    dashed, footed, bars, underlined = (canvas.chance(p) for p in (0.8, 0.15, 0.75, 0.4))
    for x, title in zip(columns, titles, strict=True):
        canvas.line([(x, 3 * em + head), (x, foot)], dashed)
        for top in (3 * em, foot)[: 1 + footed]:
            box = Box.around(x, top + head / 2, canvas.width(title) + 2 * em, head)
            if x == columns[0] and canvas.chance(0.35):
                canvas.shape("actor", box)
                continue
            canvas.rectangle(box)
            canvas.caption(box.centre, [title])
            if underlined:
                y = box.centre[1] + 0.6 * em
                canvas.draw.line((box.left + em, y, box.right - em, y), style.label)
    for row, y in enumerate(levels):
        start, end = rng.sample(columns, 2)
        if bars and canvas.chance(0.6):
            bottom = min(foot, y + step * rng.choice((0.6, 1, 2, 5)))
            canvas.rectangle(Box(end - em / 2.5, y, end + em / 2.5, bottom))
        tip = end + em / 2.5 * bars * (1 if start > end else -1)
        canvas.arrow([(start, y), (tip, y)], rng.choice(("solid", "open")), canvas.chance(0.3))
        canvas.text(((start + end) / 2, y - 0.8 * em), f"{row + 1}: {method(rng, False)}", align=0.5)
        if canvas.chance(0.08):
            frame = Box(min(start, end) - 3 * em, y - 0.8 * step, max(start, end) + 3 * em, y + 1.3 * step)
            canvas.draw.rectangle(frame, None, style.pen)
            canvas.rectangle(frame._replace(right=frame.left + 3 * em, bottom=frame.top + 1.4 * em))
            canvas.text((frame.left + 4, frame.top + 0.7 * em), "alt", style.label)
        elif canvas.chance(0.05):
            note(canvas, Box(start + em, y + 4, start + 10 * em, y + 3 * em))
