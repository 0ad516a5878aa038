"""Reads the text in a picture, with the models that the `ocr` extra installs."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from coupdate.errors import CoupdateError

if TYPE_CHECKING:
    from PIL import Image

# Finding the lines costs time by the pixel, so it is done on a shrunken copy. They are then read at their full size.
MAX_AREA = 4_000_000
MAX_SIDE = 6_000
STROKE_PERIOD = 5.0  # pixels from one upright stroke to the next in text of about 14 pixels, which is large enough
SMALLEST_SIDE = 32  # The detector's stride.
SURE_ENOUGH = 0.5
MAX_LENGTH = 150  # times a line's height. The memory to read a line grows with the square of its length.
SAMPLE = 40  # lines, which say as much about the kind of picture as all of them


class TextLine(NamedTuple):
    """A line of text, and its box in the picture's pixels."""

    text: str
    left: int
    top: int
    right: int
    bottom: int


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read_text(image: Image.Image) -> list[TextLine]:
    """The level lines of an opaque picture, as `images.decode` gives it, from the top down."""
    lines = (_read(image, box) for box in _find_lines(image))
    return [line for line in lines if line.text]


def read_sample(image: Image.Image) -> list[TextLine]:
    """The same as `sample(read_text(image))`, without reading the other lines."""
    lines = (_read(image, box) for box in sorted(_find_lines(image), key=_lot))
    return list(islice((line for line in lines if line.text), SAMPLE))


def sample(lines: Iterable[TextLine]) -> list[TextLine]:
    """Some lines from all over the picture, and always the same ones."""
    return sorted(lines, key=lambda line: _lot(line[1:]))[:SAMPLE]


def _lot(box: tuple[int, ...]) -> int:
    return crc32(repr(box).encode())


def _find_lines(image: Image.Image) -> list[tuple[int, int, int, int]]:
    import numpy as np
    from PIL import Image

    from coupdate.diagrams.features.page import stroke_period

    for_text = STROKE_PERIOD / max(STROKE_PERIOD, stroke_period(np.asarray(image.convert("L"))))
    scale = min(max(for_text, 0.4), math.sqrt(MAX_AREA / image.width / image.height), MAX_SIDE / max(image.size))
    size = [max(SMALLEST_SIDE, round(side * scale)) for side in image.size]
    small = image.resize((size[0], size[1]), Image.Resampling.BILINEAR).convert("RGB")
    found = _engine()(np.asarray(small), use_rec=False)
    if found.boxes is None:
        return []
    corners = found.boxes * np.divide(image.size, size)
    boxes = np.hstack([corners.min(axis=1), corners.max(axis=1) + 1]).astype(int)
    boxes = boxes[boxes[:, 2] - boxes[:, 0] <= MAX_LENGTH * (boxes[:, 3] - boxes[:, 1])]
    return [(left, top, right, bottom) for left, top, right, bottom in boxes.tolist()]


def _read(image: Image.Image, box: tuple[int, int, int, int]) -> TextLine:
    import numpy as np

    found = _engine().recognize_txt([np.asarray(image.crop(box).convert("RGB"))])
    return TextLine(found.txts[0].strip() if found.scores[0] >= SURE_ENOUGH else "", *box)


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to its maker unless this is set before it loads.
    try:
        import cv2
        from rapidocr import RapidOCR
    except ImportError as error:
        raise CoupdateError(
            f"The ocr extra cannot be loaded ({error}). Install it again, or remove rapidocr."
        ) from None

    cv2.setNumThreads(1)
    models = files("rapidocr") / "models"
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            # Without a path, RapidOCR downloads a model that is missing or damaged.
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Det.limit_side_len": SMALLEST_SIDE,
            "Rec.rec_img_shape": [3, 48, 48],  # The default pads every line to 320 pixels.
        }
    )
