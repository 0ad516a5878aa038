"""What lies along the nodes' edges: a component's icon or tabs, a class's icon, and the ends of links."""

import numpy as np

from coupdate.diagrams.arrays import Floats, Ints, Mask
from coupdate.diagrams.features.blobs import Blobs
from coupdate.diagrams.features.page import Page
from coupdate.diagrams.features.sheet import Sheet

MAX_NODES = 30
PATCH = 16
RING = (3, 6, 10, 18)  # pixels from a node's edge at which its links are crossed
MAX_EDGE = 240


def measure_rims(sheet: Sheet, page: Page, nodes: Blobs) -> None:
    nodes = nodes.take((nodes.width >= 36) & (nodes.height >= 14))
    nodes = nodes.take(np.argsort(-nodes.area, kind="stable")[:MAX_NODES])
    _measure_patches(sheet, page, nodes)
    _measure_link_ends(sheet, page, nodes)


def _measure_patches(sheet: Sheet, page: Page, nodes: Blobs) -> None:
    count, steps = len(nodes.area), np.arange(PATCH)

    def patch(left: Ints, top: Ints) -> Mask:
        at = (top[:, None] + steps) * page.width + left[:, None]
        inside = (top[:, None] + steps < nodes.bottom[:, None] - 1)[:, :, None]
        return np.asarray(page.ink.take(at[:, :, None] + steps, mode="clip") & inside)

    middle = np.maximum(nodes.top, (nodes.top + nodes.bottom - PATCH) // 2)
    patches = {
        "top right": patch(nodes.right - PATCH - 2, nodes.top + 2),
        "top left": patch(nodes.left + 2, nodes.top + 2),
        "left": patch(nodes.left + 1, middle),
        "outside left": patch(nodes.left - PATCH - 2, middle),
    }
    inked: dict[str, Floats] = {}
    for name, pixels in patches.items():
        inked[name] = pixels.mean(axis=(1, 2))
        boxy = (pixels.sum(axis=1).max(axis=1) >= 7) & (pixels.sum(axis=2).max(axis=1) >= 7)
        # An icon is the same in every node, and text is not.
        flat = pixels.reshape(count, PATCH**2).astype(np.float32)
        common, own = flat @ flat.T, flat.sum(axis=1)
        repeated = ((2 * common > 0.75 * (own[:, None] + own)).sum(axis=1) > 1) & (own > 14)
        sheet.typical(f"{name} ink", 100 * inked[name])
        sheet.tally(f"{name} boxy", boxy, count)
        sheet.tally(f"{name} repeated", repeated, count)
    for name, other in (("top right", "top left"), ("top left", "top right")):
        sheet.tally(f"{name} alone", (inked[name] > 0.1) & (inked[other] < 0.02), count)


def _measure_link_ends(sheet: Sheet, page: Page, nodes: Blobs) -> None:
    """An arrowhead's shape shows in how wide the ink is, and in how many pieces, as one steps away from the node."""
    width, count, along = page.width, len(nodes.area), np.arange(MAX_EDGE)
    away = np.array(RING)[:, None, None]
    top_left = nodes.top * width + nodes.left
    sides = {
        "above": (top_left - width, -width, 1, nodes.width),
        "below": (nodes.bottom * width + nodes.left, width, 1, nodes.width),
        "left of": (top_left - 1, -1, width, nodes.height),
        "right of": (nodes.top * width + nodes.right, 1, width, nodes.height),
    }
    for name, (corner, outward, step, length) in sides.items():
        at = corner[:, None] + along * step + away * outward
        ink = page.ink.take(at, mode="clip") & (along < length[:, None])
        widths, pieces = ink.sum(axis=2), (ink[:, :, 1:] & ~ink[:, :, :-1]).sum(axis=2)
        near, middle, far, beyond = widths
        single = (pieces[3] <= 1) & (beyond <= 3) & (near > 0) & (widths.max(axis=0) < 24)
        ends = {
            "nothing": widths.sum(axis=0) == 0,
            "a bare line": single & (widths.max(axis=0) <= 3),
            "a hollow head": single & (pieces[1] == 2),
            "a solid head": single & (pieces[1] == 1) & (middle > 3),
            "a long head": single & (far > 4),
            "a fork": single & (pieces[0] >= 3),
            "a neighbour": widths.max(axis=0) > 0.8 * np.minimum(length, MAX_EDGE),
        }
        for end, which in ends.items():
            sheet.share(f"{end} {name} a node", np.count_nonzero(which), count)
