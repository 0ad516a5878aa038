"""Labelled images as features: the user's, and the generated ones that ship with coupdate."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from coupdate.bundled import SHIPPED
from coupdate.diagrams.arrays import Bytes, Floats, Ints, Mask
from coupdate.diagrams.distort import distort
from coupdate.diagrams.features import extract
from coupdate.diagrams.files import ImageError, read_bytes
from coupdate.diagrams.images import decode
from coupdate.diagrams.labels import Label
from coupdate.diagrams.paper.attributes import attributes
from coupdate.errors import CoupdateError
from coupdate.parallel import each
from coupdate.progress import note

GENERATED = SHIPPED / "diagrams-generated.npz"


class Examples(NamedTuple):
    """One entry an image. An image's changed copies stay with it, so no split can part them."""

    features: Bytes  # image by copy by feature; copy 0 is the image itself
    attributes: Floats  # the paper's eight
    is_static_uml: Mask
    kind: NDArray[np.str_]
    fold: NDArray[np.str_]

    def take(self, which: Ints | Mask) -> "Examples":
        return Examples._make(column[which] for column in self)


@cache
def generated() -> tuple[Bytes, NDArray[np.str_]]:
    """The features and kinds of the generated pictures."""
    with np.load(GENERATED) as arrays:
        return arrays["features"].T, arrays["kind"]


def measure_examples(labels: Sequence[Label], jobs: int | None = None) -> Examples:
    """Images that cannot be read are named and left out."""
    copies = min(12, max(2, 1000 // max(1, len(labels))))  # A few images need more copies to generalise from.
    files = [label.file for label in labels]
    results = each(partial(_measure, copies=copies), files, len(files), "Measuring images", jobs, per_worker=20)
    rows = []
    for label, result in zip(labels, results, strict=True):
        if isinstance(result, str):
            note(f"Left out {label.file}: {result}.")
        else:
            rows.append((*result, label.is_static_uml, label.kind, label.fold))
    static = sum(row[2] for row in rows)
    if not 0 < static < len(rows):
        raise CoupdateError(
            f"Learning needs both static UML diagrams and other images, but found {static} and {len(rows) - static}."
        )
    return Examples(*map(np.array, zip(*rows, strict=True)))


def _measure(file: Path, copies: int) -> tuple[list[Bytes], list[float]] | str:
    try:
        data = read_bytes(file)
        grey = decode(data)
    except ImageError as error:
        return str(error)
    rng = Random(crc32(data))
    features = [extract(grey), *(extract(distort(grey, rng)) for _ in range(copies))]
    return features, [float(count) for count in attributes(data).values()]
