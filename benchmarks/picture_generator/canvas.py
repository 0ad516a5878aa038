"""A grey canvas with a random house style, and the strokes, text and shapes drawn in it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from coupdate.errors import CoupdateError

Point = tuple[float, float]
FONTS = (
    ("LiberationSans-Regular", "LiberationSans-Bold"),
    ("LiberationSans-Regular", "LiberationSans-Regular"),
    ("DejaVuSans", "DejaVuSans-Bold"),
    ("DejaVuSansCondensed", "DejaVuSansCondensed-Bold"),
    ("Carlito-Regular", "Carlito-Bold"),
    ("OpenSans-Regular", "OpenSans-Semibold"),
    ("LiberationMono-Regular", "LiberationSans-Bold"),
    ("LiberationSerif-Regular", "LiberationSerif-Bold"),
)
# The colour schemes, by how often each is drawn. A "slide" has dark boxes with light text, and "flat" no borders.
TONES = {"plain": 45, "pale": 10, "faint": 5, "strong": 6, "gradient": 5, "slide": 10, "flat": 7, "dark": 12}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


@lru_cache(maxsize=256)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(f"{name}.ttf", size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise CoupdateError(f"Generating diagrams needs the font {name}.") from None


@lru_cache(maxsize=50_000)
def _word(font: str, size: int, smooth: bool, word: str) -> tuple[Image.Image, int]:
    """A word's mask and advance. Cached, as rendering glyphs costs more than all the rest."""
    face = _font(font, size)
    advance = round(face.getlength(word, mode="L" if smooth else "1"))
    mask = Image.new("L" if smooth else "1", (advance + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((0, size), word, fill=255, font=face, anchor="ls")
    return mask, advance


@dataclass
class Style:
    """Grey levels and sizes. `em` is the font size in pixels."""

    em: int
    fonts: tuple[str, str]
    smooth: bool
    stroke: int
    paper: int
    ink: int
    pen: int
    fill: int
    border: int | None
    label: int
    shadow: bool
    gradient: bool

    @classmethod
    def random(cls, rng: Random, tones: str = "any") -> "Style":
        """`tones` is one of TONES, or "any"."""
        tones = rng.choices(list(TONES), list(TONES.values()))[0] if tones == "any" or rng.random() < 0.2 else tones
        em = rng.choice((10, 11, 11, 12, 12, 14, 14, 17, 22))
        ink = label = rng.choice((0, 0, 0, 40, 70))
        paper = rng.choice((255,) * 6 + (245, 230))
        fill = rng.choice((255, 255, 250, 240, 228, 215, 190))
        line = rng.choice((ink, ink, ink, 80, 120, 165))
        border: int | None = line
        pen = rng.choice((ink, line))
        if tones == "slide":
            fill, border, label = rng.randint(50, 150), None, 255
        elif tones == "flat":
            fill, border = rng.randint(175, paper - 10), None
        elif tones == "pale":
            fill, border = rng.randint(222, 252), rng.randint(60, 190)
        elif tones == "faint":
            fill, border, pen = 255, rng.randint(130, 215), rng.randint(110, 190)
        elif tones == "strong":
            fill = rng.randint(125, 200)
        elif tones == "dark":
            paper = rng.randint(20, 65)
            fill, pen = paper + rng.choice((-15, 0, 14, 25)), rng.randint(110, 220)
            border, ink = rng.choice((pen, paper + 50, paper + 35, paper + 22)), rng.randint(170, 240)
            label = ink
        stroke = rng.choice((1, 1, 1, 2)) + (em > 16 and rng.random() < 0.6)
        smooth, shadow, gradient = (rng.random() < chance for chance in (0.75, 0.22, 0.12))
        gradient |= tones == "gradient"
        fonts = rng.choice(FONTS)
        return cls(em, fonts, smooth or em > 12, stroke, paper, ink, pen, fill, border, label, shadow, gradient)


class Canvas:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.restyle("any")
        self.start(1, 1)

    def restyle(self, tones: str, sketched: bool = False) -> None:
        self.style = Style.random(self.rng, tones)
        self.sketched = sketched or self.chance(0.02)
        self.em = self.style.em
        self.leading = round(self.em * self.rng.uniform(1.1, 1.7))

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def start(self, width: float, height: float) -> None:
        self.image = Image.new("L", (int(width), int(height)), self.style.paper)
        self.draw = ImageDraw.Draw(self.image)

    def _words(self, text: str, bold: bool) -> list[tuple[Image.Image, int]]:
        words = re.findall(r"[a-z]+|.", text)
        return [_word(self.style.fonts[bold], self.em, self.style.smooth, word) for word in words]

    def width(self, text: str, bold: bool = False) -> int:
        return sum(advance for _, advance in self._words(text, bold))

    def text(self, at: Point, text: str, tone: int | None = None, align: float = 0, bold: bool = False) -> None:
        """Write with the line's middle at the height given. `align` is 0.5 to centre."""
        x, y = round(at[0] - align * self.width(text, bold)), round(at[1] - 0.68 * self.em)
        for mask, advance in self._words(text, bold):
            self.draw.bitmap((x, y), mask, fill=self.style.ink if tone is None else tone)
            x += advance

    def caption(self, at: Point, lines: Sequence[str], bold: bool = False) -> None:
        for row, line in enumerate(lines):
            y = at[1] + (row - (len(lines) - 1) / 2) * self.leading
            self.text((at[0], y), line, self.style.label, 0.5, bold)

    def line(self, points: Sequence[Point], dashed: bool = False, tone: int | None = None) -> None:
        tone = self.style.pen if tone is None else tone
        if self.sketched:
            points = [*(self._shaken(between(*ends, t)) for ends in pairwise(points) for t in (0, 0.5)), points[-1]]
        if not dashed:
            self.draw.line(points, tone, self.style.stroke)
            return
        dash = 3 + self.leading % 5 + self.style.stroke
        for start, end in pairwise(points):
            length = math.dist(start, end)
            for step in range(0, int(length), dash + dash * 2 // 3):
                ends = step / length, min(1, (step + dash - 1) / length)
                self.draw.line([between(start, end, t) for t in ends], tone, self.style.stroke)

    def _shaken(self, point: Point) -> Point:
        return point[0] + self.rng.uniform(-1.5, 1.5), point[1] + self.rng.uniform(-1.5, 1.5)

    def rectangle(self, box: Box, radius: float = 0, fill: int | None = None) -> None:
        style = self.style
        left, top, right, bottom = (round(side) for side in box)
        radius = int(max(0, min(radius, (bottom - top) / 2 - 2, (right - left) / 2 - 2)))
        if style.shadow and fill is None:
            shade = max(0, style.paper - 60)
            self.draw.rounded_rectangle((left + 3, top + 3, right + 3, bottom + 3), radius, shade)
        tone = style.fill if fill is None else fill
        self.draw.rounded_rectangle((left, top, right, bottom), radius, tone)
        if style.gradient and fill is None and radius < 5:
            self.fade(Box(left + 1, top + 1, right, bottom), max(0, tone - 35), tone, sideways=self.leading % 2 == 0)
        self.outline(box, radius)

    def outline(self, box: Box, radius: float = 0) -> None:
        left, top, right, bottom = sides = [round(side) for side in box]
        if self.sketched:
            self.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
        elif self.style.border is not None:
            radius = int(max(0, min(radius, (bottom - top) / 2 - 2, (right - left) / 2 - 2)))
            self.draw.rounded_rectangle(sides, radius, None, self.style.border, self.style.stroke)

    def fade(self, box: Box, first: int, last: int, sideways: bool = True) -> None:
        left, top, right, bottom = (round(side) for side in box)
        ramp = Image.frombytes(
            "L",
            (16, 1) if sideways else (1, 16),
            bytes(max(0, min(255, first + (last - first) * step // 15)) for step in range(16)),
        )
        self.image.paste(
            ramp.resize((max(1, right - left), max(1, bottom - top)), Image.Resampling.BILINEAR), (left, top)
        )

    def icon(self, at: Point, shape: str, size: float) -> None:
        """A "disc", "ring", "block", "frame" or "glyph", `size` ems across."""
        box, tone = Box.around(*at, size * self.em, size * self.em), self.rng.choice((90, 120, 150))
        if shape == "glyph":
            ends = [(self.rng.uniform(box.left, box.right), y) for y in (box.top, box.bottom, at[1], box.top)]
            self.draw.line(ends, self.style.label, 2)
        elif shape in ("disc", "ring"):
            self.draw.ellipse(box, tone + 60 * (shape == "ring"), self.style.pen if shape == "ring" else None)
            if size >= 0.85:
                self.text(at, "C" if size > 1 else "c", 30, 0.5)
        else:
            self.draw.rectangle(box, tone if shape == "block" else None, 110)

    def polygon(self, points: Sequence[Point], fill: int) -> None:
        self.draw.polygon(points, fill)
        self.line([*points, points[0]])

    def shape(self, shape: str, box: Box) -> None:
        """One node of a flowchart or of a behaviour diagram."""
        style, em = self.style, self.em
        (left, top, right, bottom), (x, y) = box, box.centre
        corners = {
            "diamond": [(x, top), (right, y), (x, bottom), (left, y)],
            "slanted": [(left + em, top), (right, top), (right - em, bottom), (left, bottom)],
            "note": [(left, top), (right - em, top), (right, top + em), (right, bottom), (left, bottom)],
        }
        if shape in corners:
            self.polygon(corners[shape], style.fill)
            if shape == "note":
                self.line([(right - em, top), (right - em, top + em), (right, top + em)])
        elif shape == "ellipse":
            self.draw.ellipse(box, style.fill, style.border, style.stroke)
        elif shape == "cylinder":
            self.shape("ellipse", Box(left, bottom - em, right, bottom))
            self.draw.rectangle((left, top, right, bottom - em / 2), style.fill)
            for side in (left, right):
                self.line([(side, top), (side, bottom - em / 2)])
            self.shape("ellipse", Box.around(x, top, right - left, em))
        elif shape in ("start", "end"):
            self.draw.ellipse(box, style.paper, style.ink)
            self.draw.ellipse(Box.around(x, y, *[right - left - 7 * (shape == "end")] * 2), style.ink)
        elif shape == "bar":
            self.draw.rectangle(box, style.ink)
        elif shape == "actor":
            hip = y + em / 2
            self.draw.ellipse(Box.around(x, top + em / 2, em, em), None, style.pen, style.stroke)
            self.line([(x, top + em), (x, hip), (x - em, bottom), (x, hip), (x + em, bottom)])
            self.line([(x - em, top + 1.4 * em), (x + em, top + 1.4 * em)])
        else:
            self.rectangle(box, {"box": 0, "rounded": 0.7 * em, "pill": 2 * em}[shape])

    def arrow(self, points: Sequence[Point], head: str = "", dashed: bool = False) -> None:
        self.line(points, dashed)
        tip, length = points[-1], math.dist(points[-2], points[-1])
        if not head or length < 1:
            return
        size = self.em * (0.75 + self.leading % 4 / 7)
        dx, dy = ((points[-2][axis] - tip[axis]) / length * size for axis in (0, 1))

        def at(back: float, side: float) -> Point:
            return tip[0] + back * dx - side * dy, tip[1] + back * dy + side * dx

        if head == "open":
            self.line([at(0.8, 0.4), tip, at(0.8, -0.4)])
        elif head == "solid":
            self.polygon([at(0.7, 0.28), tip, at(0.7, -0.28)], self.style.pen)
        elif head in ("triangle", "wedge"):
            self.polygon([at(1.1, 0.55), tip, at(1.1, -0.55)], self.style.pen if head == "wedge" else self.style.paper)
        elif head == "crow":
            self.line([at(0, 0.45), at(0.9, 0), at(0, -0.45)])
            self.draw.ellipse(Box.around(*at(1.25, 0), 0.6 * size, 0.6 * size), self.style.paper, self.style.pen)
        elif head == "bars":
            for back in (0.45, 0.8):
                self.line([at(back, 0.4), at(back, -0.4)])
        else:
            fill = self.style.paper if head == "diamond" else self.style.pen
            self.polygon([tip, at(0.7, 0.4), at(1.4, 0), at(0.7, -0.4)], fill)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
