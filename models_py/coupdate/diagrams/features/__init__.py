"""The default classifier's features: a few hundred cheap measurements, one byte each.

Users' models hold the features of their day. So a feature never changes, and new ones go at the end.
"""

from functools import cache

import numpy as np
from PIL import Image

from coupdate.diagrams.arrays import Bytes
from coupdate.diagrams.features.boxes import measure_boxes
from coupdate.diagrams.features.cells import find_cells
from coupdate.diagrams.features.page import Page
from coupdate.diagrams.features.panels import measure_panels
from coupdate.diagrams.features.rims import measure_rims
from coupdate.diagrams.features.sheet import Sheet
from coupdate.diagrams.features.strokes import find_strokes, measure_strokes


def measure(grey: Image.Image) -> Sheet:
    """Every feature of a grey picture, by name."""
    sheet, page = Sheet(), Page.of(grey)
    nodes = measure_boxes(sheet, page, find_cells(page))
    strokes = find_strokes(page)
    measure_strokes(sheet, page, strokes, nodes)
    measure_panels(sheet, page, strokes)
    measure_rims(sheet, page, nodes)
    return sheet


def extract(grey: Image.Image) -> Bytes:
    return np.array(list(measure(grey).values()), np.uint8)


@cache
def feature_names() -> tuple[str, ...]:
    return tuple(measure(Image.new("L", (1, 1))))
