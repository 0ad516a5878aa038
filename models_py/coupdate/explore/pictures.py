"""Images as the app shows them. Each is drawn anew as a PNG, so a browser never opens a repository's own file."""

import io
import math
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from coupdate.api import Codebase
from coupdate.api.diagrams import Diagrams
from coupdate.explore.memory import remembered

_THUMBNAIL = (480, 320)
_MOST_PIXELS = 25_000_000
_LONGEST_SIDE = 16_000  # some browsers draw nothing longer


class Mark(NamedTuple):
    box: tuple[int, int, int, int]  # left, top, right and bottom, in the image's pixels
    colour: str
    number: int


class Picture(NamedTuple):
    png: bytes
    size: tuple[int, int]
    full_size: tuple[int, int]


@remembered
def thumbnail(codebase: Codebase, path: str, with_overlay: bool, marks: tuple[Mark, ...] = ()) -> bytes:
    """All have one size, so that a gallery's rows line up."""
    picture = _drawn(codebase.diagrams.image(path), with_overlay, marks)
    picture.thumbnail(_THUMBNAIL)
    card = Image.new("RGB", _THUMBNAIL, "white")
    card.paste(picture, ((card.width - picture.width) // 2, (card.height - picture.height) // 2))
    return _png(card)


@lru_cache(maxsize=4)
def viewable(data: bytes, with_overlay: bool = False, marks: tuple[Mark, ...] = ()) -> Picture:
    """With every pixel, unless it is more than a browser can show."""
    picture = _drawn(data, with_overlay, marks)
    excess = max(math.sqrt(picture.width * picture.height / _MOST_PIXELS), max(picture.size) / _LONGEST_SIDE)
    shown = picture.reduce(math.ceil(excess))
    return Picture(_png(shown), shown.size, picture.size)


def _drawn(data: bytes, with_overlay: bool, marks: tuple[Mark, ...]) -> Image.Image:
    picture = Diagrams.picture(data)
    if with_overlay:  # that of a large image is smaller than the image
        picture = Diagrams.picture(data, with_overlay=True).resize(picture.size)
    draw = ImageDraw.Draw(picture, "RGBA")
    for (left, top, right, bottom), colour, number in marks:
        inset = (bottom - top) // 7  # a line's box reaches into the lines above and below
        top, bottom = top + inset, bottom - inset
        # The number goes to the left of the text, or at the picture's edge to its right.
        font = ImageFont.load_default(min(max(bottom - top, 13), 60))
        width = round(font.getlength(str(number)) * 1.2) + 6
        start = left - 2 - width if left - 2 >= width else right + 2
        draw.rectangle((left - 2, top, right + 2, bottom), f"{colour}55")
        draw.rectangle((start, top, start + width, bottom), colour)
        draw.text((start + width / 2, (top + bottom) / 2), str(number), "white", font, "mm")
    return picture


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
