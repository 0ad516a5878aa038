"""Changes of scale, contrast and compression, to make more of each training picture."""

import io
from random import Random

from PIL import Image

from coupdate.diagrams.images import decode

MAX_AREA = 3_000_000
FILTERS = (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)


def distort(grey: Image.Image, rng: Random) -> Image.Image:
    if rng.random() < 0.8:
        scale = rng.choice((rng.uniform(0.55, 1), rng.uniform(0.7, 1.4), rng.uniform(1.4, 2.1)))
        scale = min(scale, (MAX_AREA / grey.width / grey.height) ** 0.5)
        size = max(1, round(grey.width * scale)), max(1, round(grey.height * scale))
        grey = grey.resize(size, rng.choice(FILTERS))
    if rng.random() < 0.5:
        gamma, black = rng.uniform(0.6, 1.6), rng.choice((0, 0, 60, 150))
        grey = grey.point([round(black + (255 - black) * (level / 255) ** gamma) for level in range(256)])
    if rng.random() < 0.35 and max(grey.size) < 65_000:
        file = io.BytesIO()
        grey.save(file, "JPEG", quality=rng.randint(45, 92))
        grey = decode(file.getvalue())
    return grey
