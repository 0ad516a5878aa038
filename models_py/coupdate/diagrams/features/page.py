"""Brings a picture to one polarity, contrast and text size, and finds its ink.

Pixels are kept flat, inside a blank margin, so a step right is 1 and a step down is `width`.
"""

import math
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from coupdate.diagrams.arrays import Bytes, Mask

MARGIN = 8
MAX_AREA = 800_000
MAX_SIDE = 3_000
STROKE_PERIOD = 4.2  # pixels from one upright stroke to the next in text of about 12 pixels
FAINTEST_EDGE = 13

Pixels = TypeVar("Pixels", bound=NDArray[Any])


def spread(pixels: Pixels, step: int, reach: int, combine: np.ufunc) -> Pixels:
    """Combine each pixel with `reach` others on either side, in logarithmically many passes."""
    window, covered = pixels, 1
    while 2 * covered < 2 * reach + 1:
        window = combine(window[: -covered * step], window[covered * step :])
        covered *= 2
    shift, rim = (2 * reach + 1 - covered) * step, reach * step
    result: Pixels = np.empty_like(pixels)
    result[:rim] = result[-rim:] = pixels[0]
    if len(pixels) > 2 * rim:
        combine(window[:-shift], window[shift:], out=result[rim:-rim])
    return result


def _twice(mask: Mask, step: int, reach: int, first: np.ufunc, second: np.ufunc) -> Mask:
    if step == 1:
        return spread(spread(mask, 1, reach, first), 1, reach, second)
    # Down the page, a byte can carry eight columns at once.
    packed = np.packbits(mask.reshape(-1, step), axis=1)
    row = packed.shape[1]
    done = spread(spread(packed.ravel(), row, reach, first), row, reach, second)
    return np.unpackbits(done.reshape(-1, row), axis=1, count=step).view(bool).ravel()


def opened(mask: Mask, step: int, reach: int) -> Mask:
    """Only the stretches longer than twice the reach."""
    return _twice(mask, step, reach, np.bitwise_and, np.bitwise_or)


def closed(mask: Mask, step: int, reach: int) -> Mask:
    """With the gaps of up to twice the reach filled."""
    return _twice(mask, step, reach, np.bitwise_or, np.bitwise_and)


def square(pixels: Pixels, width: int, reach: int, combine: np.ufunc) -> Pixels:
    return spread(spread(pixels, 1, reach, combine), width, reach, combine)


@dataclass
class Page:
    grey: Bytes
    ink: Mask
    width: int
    height: int
    paper: int

    @classmethod
    def of(cls, picture: Image.Image) -> "Page":
        pixels = _stretched(_shrunk(_cropped(_undoubled(np.asarray(picture)))))
        rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        paper = int(np.median(rim))
        grey = np.full([side + 2 * MARGIN for side in pixels.shape], paper, np.uint8)
        grey[MARGIN:-MARGIN, MARGIN:-MARGIN] = pixels
        height, width = grey.shape
        return cls(grey.ravel(), _ink(grey.ravel(), width), width, height, paper)


def _undoubled(pixels: Bytes) -> Bytes:
    """Undo the repetition of pixels by which a screenshot is brought to double resolution."""
    while min(pixels.shape) > 32 and np.array_equal(pixels[0::2], pixels[1::2]):
        if not np.array_equal(pixels[0::2, 0::2], pixels[0::2, 1::2]):
            break
        pixels = pixels[0::2, 0::2]
    return pixels


def _cropped(pixels: Bytes) -> Bytes:
    tolerance = (int(pixels.max()) - int(pixels.min())) // 20
    rows, columns = (np.flatnonzero(np.ptp(pixels, axis=axis) > tolerance) for axis in (1, 0))
    if not len(rows) or not len(columns):
        return pixels
    return pixels[max(0, rows[0] - 3) : rows[-1] + 4, max(0, columns[0] - 3) : columns[-1] + 4]


def stroke_period(pixels: Bytes) -> float:
    """The usual distance between strokes along a row, which grows with the size of the text."""
    rows = pixels[:: 1 + len(pixels) // 150].astype(np.int16)
    steps = (rows[:, 1:] - rows[:, :-1]).ravel()
    threshold = max(1, int(np.ptp(rows)) // 7)
    falling, rising = steps < -threshold, steps > threshold
    gaps = np.concatenate([np.diff(np.flatnonzero(at[1:] & ~at[:-1])) for at in (falling, rising)])
    gaps = np.sort(gaps[gaps < 40])
    return float(gaps[len(gaps) // 10 : len(gaps) * 7 // 10].mean()) if len(gaps) > 40 else 0


def _shrunk(pixels: Bytes) -> Bytes:
    height, width = pixels.shape
    longest = max(height, width)
    for_text = min(stroke_period(pixels) / STROKE_PERIOD, longest / 200)
    factor = max(for_text, math.sqrt(pixels.size / MAX_AREA), longest / MAX_SIDE)
    if factor < 1.25:
        return pixels
    picture = Image.fromarray(pixels)
    if factor > 1.75:
        return np.asarray(picture.reduce(round(factor)))
    size = math.ceil(width / factor), math.ceil(height / factor)
    return np.asarray(picture.resize(size, Image.Resampling.HAMMING))


def _stretched(pixels: Bytes) -> Bytes:
    """Dark ink on light paper, over the whole range of greys."""
    low, high = int(pixels.min()), int(pixels.max())
    sample = pixels[:: 1 + len(pixels) // 60, :: 1 + pixels.shape[1] // 60]
    if np.median(sample) < (low + high) / 2:
        pixels, low, high = 255 - pixels, 255 - high, 255 - low
    if high - low in (0, 255):
        return pixels
    return ((pixels - low).astype(np.uint16) * (255 * 256 // (high - low)) >> 8).astype(np.uint8)


def _ink(grey: Bytes, width: int) -> Mask:
    """Thin dark strokes, and the darker side of every edge, so that flat boxes get an outline."""
    near = square(grey, width, 1, np.maximum)
    lightest = square(near, width, 1, np.maximum)
    behind = np.maximum(near, square(lightest, width, 2, np.minimum))
    # Beside a strong edge a faint one is more likely JPEG's ringing than a stroke.
    contrast = lightest - square(grey, width, 2, np.minimum)
    depth = np.subtract(behind, grey, out=behind)
    ink: Mask = depth > FAINTEST_EDGE
    ink &= depth > contrast // 4
    ink[width - 1 :: width] = False
    return ink
