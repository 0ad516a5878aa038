import struct
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageOps

from coupdate.diagrams.classify import classify_bytes
from coupdate.diagrams.files import starts_like_image
from coupdate.diagrams.images import FORMATS
from pictures import class_diagram, saved, sequence_diagram


def stencil(picture, ink):
    image = Image.new("RGBA", picture.size, ink)
    image.putalpha(ImageOps.invert(picture.convert("L")))
    return image


def keyed(picture):
    """The white paper made transparent, with black underneath as editors leave it."""
    pixels = np.array(picture.convert("RGBA"))
    pixels[(pixels == 255).all(axis=2)] = 0
    return Image.fromarray(pixels)


def turned(picture, image_format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture.transpose(Image.Transpose.ROTATE_90), image_format, exif=exif)


def after_a_blank(picture, image_format, **options):
    blank = Image.new("RGB", picture.size, "white")
    return saved(blank, image_format, save_all=True, append_images=[picture], **options)


def deep(picture, factor, dtype):
    return Image.fromarray(np.asarray(picture.convert("L")).astype(dtype) * factor)


def doubled(picture, resampling):
    return saved(picture.resize((2 * picture.width, 2 * picture.height), resampling))


LOSSLESS = {
    "bmp": lambda p: saved(p, "BMP"),
    "tiff": lambda p: saved(p, "TIFF", compression="tiff_lzw"),
    "lossless webp": lambda p: saved(p, "WEBP", lossless=True),
    "transparent paper": lambda p: saved(keyed(p)),
    "black ink in alpha": lambda p: saved(stencil(p, "black")),
    "white ink in alpha": lambda p: saved(stencil(p, "white").convert("LA")),
    "transparent colour": lambda p: saved(p, transparency=(255, 255, 255)),
    "16 bits": lambda p: saved(deep(p, 257, np.uint16)),
    "12 bits in 16": lambda p: saved(deep(p, 16, np.uint16), "TIFF"),
    "floats": lambda p: saved(deep(p, 1 / 255, np.float32), "TIFF"),
    "cmyk tiff": lambda p: saved(p.convert("CMYK"), "TIFF"),
    "turned png": lambda p: turned(p, "PNG"),
    "turned tiff": lambda p: turned(p, "TIFF"),
    "inverted": lambda p: saved(ImageOps.invert(p.convert("L"))),
    "doubled pixels": lambda p: doubled(p, Image.Resampling.NEAREST),
    "blank png frame": lambda p: after_a_blank(p, "PNG"),
    "blank tiff page": lambda p: after_a_blank(p, "TIFF"),
    "blank webp frame": lambda p: after_a_blank(p, "WEBP", lossless=True),
}
LOSSY = {
    "jpeg": lambda p: saved(p, "JPEG"),
    "cmyk jpeg": lambda p: saved(p.convert("CMYK"), "JPEG"),
    "turned jpeg": lambda p: turned(p, "JPEG"),
    "webp": lambda p: saved(p, "WEBP"),
    "transparent gif": lambda p: saved(keyed(p), "GIF"),
    "blank gif frame": lambda p: after_a_blank(p, "GIF"),
    "palette": lambda p: saved(p.quantize(16)),
    "one bit": lambda p: saved(p.convert("1", dither=Image.Dither.NONE)),
    "dark theme": lambda p: saved(p.point(lambda level: 210 - level * 2 // 3)),
    "low contrast": lambda p: saved(p.point(lambda level: 200 + level // 8)),
    "doubled smoothly": lambda p: doubled(p, Image.Resampling.BICUBIC),
}
PICTURES = pytest.mark.parametrize(("draw", "kind"), [(class_diagram, "class"), (sequence_diagram, "sequence")])


@PICTURES
@pytest.mark.parametrize("copy", LOSSLESS)
def test_a_lossless_copy_gets_the_same_probability(copy, draw, kind):
    assert classify_bytes(LOSSLESS[copy](draw())) == classify_bytes(saved(draw()))


@PICTURES
@pytest.mark.parametrize("copy", LOSSY)
def test_a_lossy_copy_gets_the_same_answer(copy, draw, kind):
    verdict = classify_bytes(LOSSY[copy](draw()))
    assert (verdict.is_static_uml, verdict.kind) == (kind == "class", kind)


@pytest.mark.parametrize("size", [(1, 1), (16, 16), (1, 5000), (5000, 2), (640, 480)])
@pytest.mark.parametrize("colour", [(255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)])
def test_a_blank_is_no_diagram(size, colour):
    assert classify_bytes(saved(Image.new("RGBA", size, colour))).kind == "not_a_diagram"


@pytest.mark.parametrize("size", [(8000, 8000), (100_000, 100_000), (70_000, 1)])
def test_an_image_over_the_limit_is_refused_from_its_header(size):
    small = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", *size) + small[24:29]
    assert "over the limit" in classify_bytes(small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:]).error


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<svg/>", "not a readable"), (b"version https://git-lfs.github.com/spec/v1\n", "LFS")],
)
def test_what_is_no_image_says_why(data, cause):
    verdict = classify_bytes(data)
    assert cause in verdict.error
    assert verdict.is_static_uml is None


@pytest.mark.parametrize("image_format", FORMATS)
def test_a_damaged_file_gives_an_error_or_an_answer(image_format):
    whole, rng = saved(class_diagram().reduce(3), image_format), Random(0)
    assert starts_like_image(whole)
    assert classify_bytes(whole[: len(whole) // 2]).error
    for _ in range(25):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[rng.randrange(rng.choice((200, len(whole))))] = rng.randrange(256)
        verdict = classify_bytes(bytes(damaged))
        assert (verdict.error is None) != (verdict.kind is None)
