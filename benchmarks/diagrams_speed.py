"""Times the classifier without text, and counts the answers that change when an image is saved another way.

python benchmarks/diagrams_speed.py $DATA
"""

import io
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import numpy as np
from PIL import Image, ImageOps

from coupdate.diagrams.classify import classify_bytes
from coupdate.diagrams.files import find_images
from coupdate.diagrams.images import decode


def saved(picture: Image.Image, image_format: str = "TIFF", **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, image_format, **options)
    return file.getvalue()


def copies(picture: Image.Image) -> Iterator[tuple[str, bytes]]:
    grey, double = picture.convert("L"), (2 * picture.width, 2 * picture.height)
    yield "16 bits", saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257))
    for ink in ("black", "white"):
        stencil = Image.new("LA", grey.size, ink)
        stencil.putalpha(ImageOps.invert(grey))
        yield f"{ink} ink in alpha", saved(stencil)
    yield "CMYK", saved(picture.convert("CMYK"))
    yield "palette", saved(picture.quantize(256, Image.Quantize.FASTOCTREE))
    yield "inverted", saved(ImageOps.invert(picture))
    yield "dark theme", saved(grey.point(lambda level: 220 - level * 180 // 255))
    yield "a quarter of the contrast", saved(grey.point(lambda level: 170 + level // 4))
    yield "doubled pixels", saved(grey.resize(double, Image.Resampling.NEAREST))
    yield "doubled smoothly", saved(grey.resize(double, Image.Resampling.LANCZOS))
    yield "JPEG at quality 75", saved(picture, "JPEG")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--every", default=4, show_default=True, help="Make copies of one image in so many.")
def main(data: Path, every: int) -> None:
    files = find_images([data / "images"])
    command = [
        sys.executable,
        "-m",
        "coupdate",
        "diagrams",
        "classify",
        "--no-text",
        "--jobs",
        "1",
        str(data / "images"),
    ]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{1000 * (used.ru_utime + used.ru_stime) / len(files):.1f} ms of CPU an image, start-up included")
    verdicts: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for file in files[::every]:
        plain = classify_bytes(file.read_bytes(), with_text=False)
        for name, content in copies(decode(file.read_bytes(), "RGB")):
            verdict = classify_bytes(content, with_text=False)
            verdicts[name] += verdict.is_static_uml != plain.is_static_uml
            kinds[name] += verdict.kind != plain.kind
    for name, changed in verdicts.items():
        print(f"{name}: {changed} verdicts and {kinds[name]} kinds of {len(files[::every])} changed")


if __name__ == "__main__":
    main()
