"""The paper's eight attributes (section 6), and a drawing of what they count."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw

from coupdate.diagrams.images import decode
from coupdate.diagrams.paper.geometry import MIN_SIDE, Geometry, analyse

NAMES = (
    "gray_tones",
    "hues",
    "segments",
    "long_segments",
    "long_horizontal_segments",
    "long_vertical_segments",
    "rectangles",
    "primary_rectangles",
)
LONG = 30
MAX_PIXELS = 8_000_000  # A larger picture is reduced first, which bounds the memory that its segments take.
COLOURS = {"continuous": "#0072b2", "dashed": "#56b4e9", "secondary": "#009e73", "primary": "#d55e00"}


def _analysed(data: bytes) -> tuple[Image.Image, Geometry]:
    picture = decode(data, "RGB")
    picture = picture.reduce(math.ceil(math.sqrt(picture.width * picture.height / MAX_PIXELS)))
    return picture, analyse(np.asarray(picture.convert("L")))


def attributes(data: bytes) -> dict[str, int]:
    picture, geometry = _analysed(data)
    hue, saturation, _ = picture.convert("HSV").split()
    segments = geometry.segments
    long = segments.length >= LONG
    counts = (
        np.count_nonzero(picture.convert("L").histogram()),
        np.count_nonzero(hue.histogram(mask=saturation)),  # Grey has no hue.
        len(long),
        long.sum(),
        (long & ~segments.vertical).sum(),
        (long & segments.vertical).sum(),
        len(geometry.primary) + len(geometry.secondary),
        len(geometry.primary),
    )
    return dict(zip(NAMES, map(int, counts), strict=True))


def overlay(data: bytes) -> bytes:
    """A PNG of the faded picture under its segments and rectangles."""
    picture, geometry = _analysed(data)
    faded = picture.convert("L").point(lambda level: 170 + level // 3).convert("RGB")
    draw, segments = ImageDraw.Draw(faded), geometry.segments
    lines = np.column_stack([segments.x, segments.y, *segments.last])
    # Text is full of short broken segments, which would hide the rest.
    dashed = ~segments.continuous & (segments.length >= LONG)
    for name, shown in (("dashed", dashed), ("continuous", segments.continuous & (segments.length >= MIN_SIDE))):
        for line in lines[shown].tolist():
            draw.line(line, COLOURS[name])
    for name, rectangles in (("secondary", geometry.secondary), ("primary", geometry.primary)):
        for rectangle in rectangles:
            draw.rectangle(rectangle, outline=COLOURS[name], width=2)
    file = io.BytesIO()
    faded.save(file, "PNG", compress_level=3)
    return file.getvalue()
