"""A box with a title over lists: a class, a database table, or a step of a process."""

from collections.abc import Sequence
from typing import NamedTuple

from picture_generator.canvas import Box, Canvas, Point
from picture_generator.looks import Look

Row = tuple[str, str]  # what stands on the left, and what in a column of its own


class Card(NamedTuple):
    title: list[str]
    parts: list[list[Row]]


class Cards:
    """Measures and draws one picture's cards, which share a look and their spacing."""

    def __init__(self, canvas: Canvas, look: Look, gutter: float = 0) -> None:
        """`gutter` is room on the left of the rows, as for a table's keys."""
        rng, em = canvas.rng, canvas.em
        self.canvas, self.look = canvas, look
        self.pad, self.slack = rng.uniform(0.1, 0.6) * em, rng.choice((0.5, 1, 2, 4)) * em
        self.step = canvas.leading + (rng.uniform(0.2, 0.8) * em if look.rows in ("ruled", "striped") else 0)
        self.indent = 2 + self.pad / 2 + gutter + 1.3 * em * (look.row_icons + 0.7 * (look.divider == "heading"))
        self.bold, self.icon = canvas.chance(0.65), rng.choice(("disc", "disc", "ring", "block", "frame", "glyph"))
        self.shade = rng.choice((8, 14, 22, 35)) * (1 if canvas.style.fill > 128 else -1)
        self.title_slack = rng.choice((0, 0, 0, 0.5, 1)) * em

    def size(self, card: Card) -> Point:
        canvas, look = self.canvas, self.look
        title = max(canvas.width(line, self.bold) for line in card.title) + canvas.em * (1 + 2 * bool(look.title_icon))
        left, right = self._columns(card)
        width = max(title, self.indent + left + right + canvas.em * bool(right)) + self.slack
        return round(width), round(sum(self._heights(card)))

    def _columns(self, card: Card) -> list[int]:
        return [max((self.canvas.width(row[n]) for part in card.parts for row in part), default=0) for n in (0, 1)]

    def _heights(self, card: Card) -> list[float]:
        em, look = self.canvas.em, self.look
        title = max(len(card.title) * self.canvas.leading, 1.9 * em * (look.title_icon == "spot"))
        pad = 0 if look.rows in ("ruled", "striped") else 2 * self.pad
        parts = [max((len(part) + (look.divider == "heading")) * self.step + pad, 0.6 * em) for part in card.parts]
        return [title + 2 * self.pad + self.title_slack, *parts]

    def draw(self, card: Card, box: Box) -> None:
        canvas, heights = self.canvas, self._heights(card)
        radius = self.look.radius * canvas.em
        canvas.rectangle(box, radius)
        y = box.top + heights[0] if card.parts else box.bottom
        self._title(card.title, box._replace(bottom=y))
        for number, (part, height) in enumerate(zip(card.parts, heights[1:], strict=True)):
            self._part(number, part, box._replace(top=y, bottom=y + height), self._columns(card)[0])
            y += height
        canvas.outline(box, radius)

    def _band(self, box: Box, tone: int) -> None:
        self.canvas.draw.rectangle((box.left + 1, box.top, box.right - 1, max(box.top, box.bottom - 1)), tone)

    def _title(self, lines: Sequence[str], box: Box) -> None:
        canvas, look, em = self.canvas, self.look, self.canvas.em
        tone, fill, radius = canvas.style.label, canvas.style.fill, min(look.radius * em, box.bottom - box.top) // 2
        if look.header == "fade":
            canvas.fade(Box(box.left + 2, box.top + 2, box.right - 2, box.bottom), fill - 2 * self.shade, fill)
        elif look.header != "plain":
            tone, band = (255, 70 + 2 * abs(self.shade)) if look.header == "dark" else (tone, fill - self.shade)
            canvas.draw.rounded_rectangle([round(side) for side in box], radius, band)
        middle, room = box.centre[1], 1.6 * em * bool(look.title_icon)
        widest = max(canvas.width(line, self.bold) for line in lines)
        start = box.left + em / 2 + room if look.title_left else box.centre[0] + (room - widest) / 2
        for row, line in enumerate(lines):
            y = middle + (row - (len(lines) - 1) / 2) * canvas.leading
            at, align = ((start, y), 0.0) if look.title_left else ((start + widest / 2, y), 0.5)
            canvas.text(at, line, tone, align, self.bold and not (row and look.subtitle))
        if look.title_icon:
            spot = look.title_icon == "spot"
            canvas.icon((start - 1.1 * em, middle), "ring" if spot else self.icon, 1.7 if spot else 1)
        if look.divider == "heading":
            canvas.icon((box.right - em, box.top + em), "glyph", 0.8)

    def _part(self, number: int, rows: Sequence[Row], box: Box, column: float) -> None:
        canvas, look, style, em = self.canvas, self.look, self.canvas.style, self.canvas.em
        rule = style.paper if style.border is None else style.border
        y = box.top + (0 if look.rows in ("ruled", "striped") else self.pad)
        if look.divider == "heading":
            self._band(box._replace(bottom=box.top + self.step), style.fill - self.shade // 2)
            canvas.icon((box.left + 0.8 * em, box.top + self.step / 2), "block", 0.45)
            canvas.text((box.left + 1.5 * em, box.top + self.step / 2), ("Fields", "Methods")[number % 2], style.label)
            y += self.step
        elif look.divider == "shade" and number % 2:
            self._band(box, style.fill - self.shade)
        elif look.divider == "rule" or (look.divider == "dashed" and number):
            canvas.line([(round(box.left), box.top), (round(box.right), box.top)], look.divider == "dashed", rule)
        for row, (text, beside) in enumerate(rows):
            if look.rows == "striped" and row % 2:
                self._band(box._replace(top=y, bottom=y + self.step), style.fill - self.shade)
            elif look.rows == "ruled" and row:
                canvas.draw.line((box.left, y, box.right, y), (rule + style.fill) // 2)
            middle, left = y + self.step / 2, box.left + self.indent
            if look.rows == "centred":
                canvas.text((box.centre[0], middle), f"{text} {beside}", style.label, 0.5)
            else:
                canvas.text((left, middle), text, style.label)
                flush = look.types == "right"
                canvas.text((box.right - 4 if flush else left + column + em, middle), beside, style.label, flush)
                for icon in range(look.row_icons):
                    size = 0.55 if look.title_icon == "spot" or icon < look.row_icons - 1 else 0.85
                    canvas.icon((left - em * (0.7 + 1.2 * icon), middle), self.icon, size)
            y += self.step
