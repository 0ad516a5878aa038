"""Generates the whole collection, and keeps only its features."""

import tempfile
from pathlib import Path
from random import Random

import numpy as np

from coupdate.diagrams.arrays import Bytes
from coupdate.diagrams.distort import distort
from coupdate.diagrams.features import extract
from coupdate.diagrams.images import decode
from coupdate.diagrams.model import save_arrays
from coupdate.parallel import each
from coupdate.progress import working
from picture_generator.drawn import draw
from picture_generator.tools import render

DRAWN = 8200
PLANTUML = 540
GRAPHVIZ = 200


def generate(target: Path, jobs: int | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with working("Running PlantUML and Graphviz"):
            render(Path(folder), PLANTUML, GRAPHVIZ)
        sources = [*enumerate([*[None] * DRAWN, *sorted(Path(folder).glob("*.png"))])]
        kinds, features = zip(*each(_measure, sources, len(sources), "Generating pictures", jobs), strict=True)
    # A feature's values compress better side by side.
    save_arrays(target, {"features": np.column_stack(features), "kind": np.array(kinds)})


def _measure(source: tuple[int, Path | None]) -> tuple[str, Bytes]:
    seed, file = source
    kind, grey = (file.name.partition(".")[0], decode(file.read_bytes())) if file else draw(seed)
    rng = Random(f"distort {seed}")
    return kind, extract(distort(grey, rng) if rng.random() < 0.7 else grey)
