"""Turns an image file, as people really save them, into the opaque picture that they see."""

import io
import warnings
from typing import Literal

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from coupdate.diagrams.files import MAX_BYTES, TOO_MANY_BYTES, ImageError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
MAX_PIXELS = 50_000_000
MAX_SIDE = 65_535
MAX_FRAMES = 16
TOO_MANY_PIXELS = f"the image is over the limit of {MAX_PIXELS:,} pixels or {MAX_SIDE:,} a side"

Mode = Literal["L", "RGB"]


def decode(data: bytes, mode: Mode = "L") -> Image.Image:
    """The first frame that shows anything, upright and opaque, in 8-bit grey or RGB."""
    if not data:
        raise ImageError("the file is empty")
    if len(data) > MAX_BYTES:
        raise ImageError(TOO_MANY_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            return _first_frame(Image.open(io.BytesIO(data), formats=FORMATS), mode)
    except ImageError:
        raise
    except Image.DecompressionBombError:
        raise ImageError(TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        if data.startswith(b"version https://git-lfs"):
            raise ImageError("a Git LFS pointer, not the image itself") from None
        raise ImageError("not a readable PNG, JPEG, GIF, BMP, TIFF or WebP image") from None
    except Exception as error:  # Pillow's decoders raise nearly every type on damaged input.
        raise ImageError(f"the image is truncated or damaged ({error})") from None


def _first_frame(image: Image.Image, mode: Mode) -> Image.Image:
    image.draft(mode, None)  # A JPEG can skip its colours.
    budget = MAX_PIXELS
    for frame in range(1, MAX_FRAMES + 1):
        if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
            raise ImageError(TOO_MANY_PIXELS)
        budget -= image.width * image.height
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        picture = _opaque(image, mode)
        if budget < 0 or not getattr(image, "is_animated", False) or _edges(_some_rows(picture)) > 0:
            break
        try:
            image.seek(frame)
        except EOFError:
            break
    return picture


def _opaque(image: Image.Image, mode: Mode) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _eight_bits(image).convert(mode)
    if image.mode == "LAB":
        return image.getchannel("L").convert(mode)
    if not image.has_transparency_data:
        return image.convert(mode)
    image = image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    colours, alpha = image.convert(mode), image.getchannel("A")
    if np.asarray(alpha).min() == 255:
        return colours
    # Pale ink was drawn for a dark page, and would vanish on a white one.
    sample = _some_rows(colours), _some_rows(alpha)
    needs_black = _edges(_on("black", *sample)) > 4 * _edges(_on("white", *sample))
    return _on("black" if needs_black else "white", colours, alpha)


def _on(paper: str, colours: Image.Image, alpha: Image.Image) -> Image.Image:
    page = Image.new(colours.mode, colours.size, paper)
    page.paste(colours, mask=alpha)
    return page


def _some_rows(picture: Image.Image) -> Image.Image:
    return picture.resize((picture.width, min(picture.height, 150)), Image.Resampling.NEAREST)


def _eight_bits(image: Image.Image) -> Image.Image:
    """Stretch deep grey over 0-255, where Pillow's own conversion would clip it."""
    levels = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    if "transparency" in image.info:
        levels[levels == image.info["transparency"]] = 2**16 - 1
    levels -= levels.min()
    levels *= 255 / (levels.max() or 1)
    return Image.fromarray(np.rint(levels, out=levels).astype(np.uint8))


def _edges(picture: Image.Image) -> int:
    """How many visible steps the rows hold."""
    rows = np.asarray(picture, np.int16)
    return int(np.count_nonzero(np.abs(rows[:, 1:] - rows[:, :-1]) > 8))
