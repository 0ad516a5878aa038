"""Tells which page an exported picture shows. The source in it holds all pages, and does not say."""

import re
from collections.abc import Collection, Sequence

from coupdate.sources.diagrams.boxes import Page

Size = tuple[float, float]  # width and height

_ZOOMS = (1, 2, 3, 4)
_MOST_MARGIN = 24  # for a border, and for arrows and labels that stick out


def page_with_words(pages: Sequence[Page], words: Collection[str]) -> Page | None:
    """Of the pages whose names are all among the picture's words, the one that has most."""

    def names(page: Page) -> set[str]:
        return {word for box in page for one in (box.title, *box.members) for word in re.findall(r"\w+", one.name)}

    fitting = (page for page in pages if page and all(name in words for name in names(page)))
    return max(fitting, key=lambda page: len(names(page)), default=None)


def page_of_size(pages: Sequence[Page], sizes: Sequence[Size], picture: Size) -> Page | None:
    """draw.io crops a picture to its shapes. None unless just one page would have given this size."""

    def fits(size: Size) -> bool:
        return any(
            all(-1 <= pixels / zoom - length <= _MOST_MARGIN for pixels, length in zip(picture, size, strict=True))
            for zoom in _ZOOMS
        )

    fitting = [page for page, size in zip(pages, sizes, strict=True) if fits(size)]
    return fitting[0] if len(fitting) == 1 else None
