"""Reads the text in a picture, with the models that the `ocr` extra installs."""

from __future__ import annotations

import os
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from PIL import Image

LONGEST_SIDE = 1600  # A larger picture is shrunk to find its lines, which are then read at their full size.
SMALLEST_SIDE = 32  # The detector's stride.
SURE_ENOUGH = 0.5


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


def _find_lines(image: Image.Image) -> list[tuple[int, int, int, int]]:
    import numpy as np
    from PIL import Image

    scale = min(1.0, LONGEST_SIDE / max(image.size))
    size = [max(SMALLEST_SIDE, round(side * scale)) for side in image.size]
    small = image.resize((size[0], size[1]), Image.Resampling.BILINEAR).convert("RGB")
    found = _engine()(np.asarray(small), use_rec=False)
    if found.boxes is None:
        return []
    corners = found.boxes * np.divide(image.size, size)
    boxes = np.hstack([corners.min(axis=1), corners.max(axis=1) + 1]).astype(int)
    return [(left, top, right, bottom) for left, top, right, bottom in boxes.tolist()]


def _read(image: Image.Image, box: tuple[int, int, int, int]) -> TextLine:
    import numpy as np

    found = _engine().recognize_txt([np.asarray(image.crop(box).convert("RGB"))])
    return TextLine(found.txts[0].strip() if found.scores[0] >= SURE_ENOUGH else "", *box)


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to its maker unless this is set before it loads.
    from rapidocr import RapidOCR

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
