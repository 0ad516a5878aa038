"""Tables, windows, charts and listings: boxes and text that are no diagram."""

from itertools import accumulate

from picture_generator.canvas import Box, Canvas
from picture_generator.words import NOUNS, count, field, method, name, phrase


def _grid(canvas: Canvas, box: Box) -> None:
    rng, style = canvas.rng, canvas.style
    columns = max(2, int((box.right - box.left) / canvas.em / rng.uniform(8, 14)))
    shares = list(accumulate((rng.uniform(1, 1.8) for _ in range(columns)), initial=0.0))
    edges = [box.left + (box.right - box.left) * share / shares[-1] for share in shares]
    step = canvas.leading + rng.randint(3, canvas.em)
    upright, level, striped = (canvas.chance(p) for p in (0.6, 0.8, 0.25))
    tops = range(int(box.top), int(box.bottom) - step, step)
    for row, y in enumerate(tops):
        if row == 0 or (striped and row % 2 == 0):
            canvas.draw.rectangle((box.left, y, box.right, y + step), abs(style.paper - 25))
        for line in (y, y + step) if level or row == 0 else ():
            canvas.line([(box.left, line), (box.right, line)])
        for column, x in enumerate(edges[:-1]):
            text = str(rng.randrange(10**4)) if row and column % 2 else rng.choice(NOUNS)
            canvas.text((x + 5, y + step / 2), text, bold=row == 0)
        for x in edges if upright else ():
            canvas.line([(x, y), (x, y + step)])


def _listing(canvas: Canvas, box: Box) -> None:
    rng, em = canvas.rng, canvas.em
    words, icons = rng.choice((method, field, phrase)), canvas.chance(0.4)
    for y in range(int(box.top + em), int(box.bottom - em), canvas.leading):
        x, text = box.left + em * (2 + rng.choice((0, 0, 1, 2))), words(rng)
        if x + canvas.width(text) < box.right:
            canvas.text((x, y), text)
            if icons:
                canvas.draw.rectangle(Box.around(x - em, y, 0.7 * em, 0.7 * em), 140)


def _form(canvas: Canvas, box: Box) -> None:
    rng, em = canvas.rng, canvas.em
    x, radius = box.left + (box.right - box.left) * rng.uniform(0.3, 0.5), rng.choice((0, 0, 4))
    for y in range(int(box.top + 2 * em), int(box.bottom - em), int(em * rng.uniform(2.2, 4))):
        canvas.text((box.left + em, y), rng.choice(NOUNS).title() + ":")
        right = rng.choice((box.right - em, box.right - em, x + 6 * em, x + 1.6 * em))
        canvas.rectangle(Box(x, y - 0.85 * em, right, y + 0.85 * em), radius)
        if right > x + 5 * em and canvas.chance(0.5):
            canvas.text((x + 5, y), rng.choice(NOUNS), canvas.style.label)


def _plot(canvas: Canvas, box: Box) -> None:
    rng, em = canvas.rng, canvas.em
    left, bottom, bars = box.left + 3 * em, box.bottom - 2 * em, count(rng, 3, 16)
    step, ruled = (box.right - left) / bars, canvas.chance(0.6)
    for tick in range(int(bottom), int(box.top), -3 * em):
        canvas.text((left - 5, tick), str(int(bottom - tick)), align=1)
        canvas.draw.line((left - 3, tick, box.right if ruled else left, tick), 190)
    tops = [(left + step * (bar + 0.5), rng.uniform(box.top, bottom - 3)) for bar in range(bars)]
    canvas.line([(left, box.top), (left, bottom), (box.right, bottom)])
    if canvas.chance(0.5):
        for series in range(rng.randint(1, 4)):
            points = [(x, min(bottom, y + series * rng.uniform(1, 3) * em)) for x, y in tops]
            canvas.line(points)
            marker = rng.choice(("", "box", "ellipse", "diamond"))
            for point in points if marker else ():
                canvas.shape(marker, Box.around(*point, 0.8 * em, 0.8 * em))
        return
    for bar, (x, y) in enumerate(tops):
        canvas.rectangle(Box(x - step / 2.6, y, x + step / 2.6, bottom), fill=rng.choice((110, 170)))
        canvas.text((x, bottom + em), str(bar), align=0.5)


def panel(canvas: Canvas) -> None:
    """A table, a listing, a form or a chart alone."""
    rng, em = canvas.rng, canvas.em
    width, height = rng.uniform(22, 60) * em, rng.uniform(9, 35) * em
    canvas.start(width, height)
    rng.choice((_grid, _grid, _listing, _form, _plot))(canvas, Box(em, em, width - em, height - em))


def window(canvas: Canvas) -> None:
    """A title bar, a menu and a few panes, as a screenshot or a mock-up shows them."""
    rng, em, style = canvas.rng, canvas.em, canvas.style
    columns, rows = rng.choice((1, 1, 2, 3)), rng.choice((1, 1, 2))
    wide, tall, gap = rng.uniform(18, 32) * em, rng.uniform(10, 20) * em, rng.choice((0, 4, em))
    width, height = columns * wide + 2 * em, rows * tall + 9 * em
    canvas.start(width, height)
    canvas.draw.rectangle((0, 0, width - 1, height - 1), abs(style.paper - rng.choice((0, 15, 45))), style.pen)
    bar = rng.choice((60, 110, 200, style.paper))
    canvas.draw.rectangle((0, 0, width - 1, 2 * em), bar, style.pen)
    canvas.text((em, em), name(rng), 0 if bar > 128 else 255, bold=True)
    canvas.text((em, 3.2 * em), "    ".join(rng.sample(NOUNS, rng.randint(0, 4))))
    for button in range(rng.randint(0, 3)):
        canvas.rectangle(Box.around(width - em * (1.2 + 1.6 * button), em, 1.2 * em, 1.2 * em))
        box = Box.around(width - em * (4 + 7 * button), height - 2 * em, 6 * em, 2 * em)
        canvas.rectangle(box, rng.choice((0, 4)))
        canvas.caption(box.centre, [rng.choice(NOUNS)])
    for number in range(columns * rows):
        x, y = em + number % columns * wide, 5 * em + number // columns * tall
        pane = Box(x, y, x + wide - gap, y + tall - gap)
        canvas.draw.rectangle(pane, style.paper, style.pen if canvas.chance(0.7) else None)
        rng.choice((_grid, _listing, _form, _form))(canvas, pane)


def editor(canvas: Canvas) -> None:
    """An IDE or a terminal: code, perhaps beside a tree of files and under tabs."""
    rng, em, style = canvas.rng, canvas.em, canvas.style
    width, height = rng.uniform(30, 90) * em, rng.uniform(10, 50) * em
    side, top = rng.choice((0, 0, 0.25)) * width, rng.choice((0, 2.2 * em))
    canvas.start(width, height)
    canvas.draw.rectangle((0, 0, side + 2.5 * em, height), abs(style.paper - 12))
    _listing(canvas, Box(0, top, side, height))
    for tab in range(rng.randint(1, 3)) if top else ():
        box = Box(side + tab * 9 * em, 0, side + (tab + 1) * 9 * em, top)
        canvas.rectangle(box)
        canvas.caption(box.centre, [rng.choice(NOUNS) + ".java"])
    depth = 0
    for number, y in enumerate(range(int(top + em), int(height), canvas.leading)):
        depth = max(0, min(4, depth + rng.choice((-1, 0, 0, 1))))
        if canvas.chance(0.05):
            canvas.draw.rectangle((side, y - canvas.leading / 2, width, y + canvas.leading / 2), abs(style.paper - 30))
        canvas.text((side + 2 * em, y), str(number + 1), 140, 1)
        canvas.text((side + em * (3 + 2 * depth), y), rng.choice((method(rng), field(rng), "}", "")))


def dashboard(canvas: Canvas) -> None:
    """Equal tiles in a grid, or in one column as on a phone, under a bar."""
    rng, em, style = canvas.rng, canvas.em, canvas.style
    columns, rows = rng.choice(((1, 3), (1, 5), (2, 2), (3, 1), (3, 2), (4, 2)))
    wide, tall, gap = rng.uniform(16, 26) * em, rng.uniform(8, 15) * em, rng.uniform(0.6, 2) * em
    radius, ruled = rng.choice((0, 4, em)), canvas.chance(0.4)
    canvas.start(columns * wide + gap, rows * tall + gap + 4 * em)
    canvas.draw.rectangle((0, 0, canvas.image.width, 3.5 * em), rng.choice((50, 110, 225, style.paper)))
    canvas.text((em, 1.8 * em), name(rng), 160, bold=True)
    for number in range(columns * rows):
        x, y = gap + number % columns * wide, 4 * em + gap + number // columns * tall
        tile = Box(x, y, x + wide - gap, y + tall - gap)
        canvas.rectangle(tile, radius, style.paper if style.border is not None else abs(style.paper - 18))
        canvas.text((x + em, y + 1.2 * em), phrase(rng, 1), bold=True)
        if ruled:
            canvas.line([(x, y + 2.3 * em), (tile.right, y + 2.3 * em)], tone=style.border)
        rng.choice((_listing, _form, _plot))(canvas, Box(x, y + 2.4 * em, tile.right - em / 2, tile.bottom))


def web_page(canvas: Canvas) -> None:
    """A banner over sections of prose, parted by rules or bands."""
    rng, em, style = canvas.rng, canvas.em, canvas.style
    sections = [count(rng, 0, 6) for _ in range(count(rng, 2, 6))]
    rim, inset, ruled = rng.choice((0, em, 2 * em)), rng.choice((0, em)), canvas.chance(0.7)
    width = rng.uniform(20, 55) * em
    height = 2 * rim + 4 * em + sum(3.5 * em + lines * canvas.leading for lines in sections)
    canvas.start(width, height)
    canvas.draw.rectangle((0, 0, width, height), abs(style.paper - rng.choice((0, 20, 40))))
    canvas.draw.rectangle((rim, rim, width - rim, height - rim), style.paper)
    left, right, y = rim + inset, width - rim - inset, rim + inset + 2.8 * em
    banner = rng.choice((50, 110, 210, 235))
    canvas.draw.rectangle((left, rim + inset, right, y), banner)
    for x, align in ((left + em, 0), (right - em, 1)):
        canvas.text((x, y - 1.4 * em), rng.choice(NOUNS).title(), 0 if banner > 128 else 255, align, not align)
    for lines in sections:
        bottom = y + 3.5 * em + lines * canvas.leading
        if not ruled and canvas.chance(0.5):
            canvas.draw.rectangle((left, y + 3, right, bottom), abs(style.paper - 20))
        canvas.text((left + em, y + 1.6 * em), name(rng), bold=True)
        if canvas.chance(0.4):
            canvas.text((right - em, y + 1.6 * em), rng.choice(NOUNS), align=1)
        for line in range(lines):
            canvas.text((left + em, y + 3.2 * em + line * canvas.leading), phrase(rng, int(width / em / 5)))
        if ruled:
            canvas.line([(left, bottom), (right, bottom)], tone=rng.choice((style.pen, abs(style.paper - 45))))
        y = bottom
