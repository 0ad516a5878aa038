"""A panel is a run of text rows between the same two upright lines.

A class is one panel, whether rules, shading, icons or nothing divides it.
"""

from typing import NamedTuple

import numpy as np

from coupdate.diagrams.arrays import Floats, Ints, Mask
from coupdate.diagrams.features.blobs import Blobs
from coupdate.diagrams.features.page import Page
from coupdate.diagrams.features.sheet import Sheet
from coupdate.diagrams.features.strokes import Strokes, long_lines

MAX_MARKS = 1500
MAX_PANELS = 80
MAX_ROW_GAP = 36  # pixels from one row's middle to the next, within a panel
END_WIDTH, END_HEIGHT = 5, 16  # of the patch in which a row's first or last letter is looked at


class Rows(NamedTuple):
    """The rows of text, panel by panel and from the top down."""

    panel: Ints
    first: Blobs  # the leftmost mark
    last: Blobs
    marks: Ints
    wall_left: Ints  # 0 if there is none
    wall_right: Ints  # the page's width if there is none


def _find_rows(page: Page, strokes: Strokes) -> Rows:
    width, marks = page.width, strokes.marks
    solid = marks.area > 0.3 * marks.width * marks.height
    marks = marks.take(
        np.flatnonzero(solid & (marks.height >= 3) & (marks.height < 24) & (marks.width >= 4))[:MAX_MARKS]
    )
    middle = (marks.top + marks.bottom) // 2
    walls = np.concatenate([[-1], np.flatnonzero(strokes.upright), [len(page.ink)]])
    after = np.searchsorted(walls, middle * width + (marks.left + marks.right) // 2)
    left, right = (np.clip(walls[at] - middle * width, 0, width) for at in (after - 1, after))
    order = np.lexsort((middle, right, left))
    drop = np.diff(middle[order], prepend=-MAX_ROW_GAP)
    opens = (np.diff((left * (width + 1) + right)[order], prepend=-1) != 0) | (drop > MAX_ROW_GAP)
    starts_row = opens | (drop > 3)
    heads = np.flatnonzero(starts_row)
    across = order[np.lexsort((marks.left[order], np.cumsum(starts_row)))]
    counts = np.diff(heads, append=len(order))
    first, last = across[heads], across[heads + counts - 1]
    return Rows(np.cumsum(opens)[heads] - 1, marks.take(first), marks.take(last), counts, left[first], right[first])


def _end_heights(page: Page, rest: Mask, marks: Blobs, columns: Ints) -> Ints:
    """How many of its pixel rows each mark inks, in a narrow patch from `columns` on."""
    rows = np.minimum(marks.top[:, None] + np.arange(END_HEIGHT), page.height - 1)
    patch = rest.take((rows * page.width + columns[:, None])[:, :, None] + np.arange(END_WIDTH), mode="clip")
    return np.asarray((patch.any(axis=2) & (rows < marks.bottom[:, None])).sum(axis=1))


def measure_panels(sheet: Sheet, page: Page, strokes: Strokes) -> None:
    rows = _find_rows(page, strokes)
    first, last, panel, count = rows.first, rows.last, rows.panel, len(rows.panel)
    heads = np.flatnonzero(np.diff(panel, prepend=-1))
    sizes = np.diff(heads, append=count)

    def as_above(values: Ints, within: int) -> Mask:
        same = np.abs(np.diff(values, prepend=0)) <= within
        same[heads] = False
        return np.asarray(same)

    def share(which: Mask) -> Floats:
        """Of each panel's rows after its first."""
        return np.asarray(np.bincount(panel, which, len(heads)) / np.maximum(1, sizes - 1))

    indent, slack = first.left - rows.wall_left, rows.wall_right - last.right
    walled = (rows.wall_left > 0) & (rows.wall_right < page.width)
    snug = walled & (indent < 45)
    flush, ends_alike = as_above(first.left, 1), as_above(last.right, 1)
    centred = walled & (np.abs(indent - slack) <= 3 + (indent + slack) // 12)
    opening, closing = (
        _end_heights(page, strokes.rest, *end) for end in ((first, first.left), (last, last.right - END_WIDTH))
    )
    listed = snug & flush
    traits = {
        "walled": walled,
        "flush": flush,
        "listed": listed,
        "listed tightly": listed & as_above(first.top, 2 * int(np.median(first.height)) if count else 0),
        "listed in the open": flush & ~walled,
        "centred": centred & ~flush,
        "flush on both sides": listed & ends_alike,
        "with a second column": listed & (rows.marks > 1) & as_above(last.left, 1),
        "after an icon": listed & (rows.marks > 1) & (first.width < first.height + 4),
        "after a dash": snug & (opening <= 2) & (first.height > 5),
        "after a sign": listed & (opening > 2) & (opening < 0.7 * first.height),
        "with a tall start": listed & (opening >= first.height - 1),
        "ending in a bracket": listed & (closing >= last.height - 1) & (closing > 8),
        "short": walled & (last.right - first.left < 20),
        "short in the open": ~snug & (rows.marks == 1) & (first.width < 22),
    }
    sheet.size("rows", count)
    for name, which in traits.items():
        sheet.tally(f"rows {name}", which, count)
    sheet.typical("listed indent", indent[listed])
    sheet.typical("listed slack", slack[listed])
    sheet.typical("listed length", (last.right - first.left)[listed])
    sheet.typical("listed step", np.diff(first.top, prepend=0)[listed])

    bottoms = first.bottom[heads + sizes - 1]
    bounds = Blobs(rows.wall_left[heads], first.top[heads], rows.wall_right[heads], bottoms, sizes)
    is_list = (share(listed) >= 0.4) & (sizes >= 3)
    panels = {
        "of one row": walled[heads] & (sizes == 1),
        "of centred rows": (share(centred) > 1) & (sizes > 1),
        "of a list": is_list,
        "of a long list": is_list & (sizes >= 8),
        "of a list under a centred title": is_list & centred[heads],
        "of a list with two columns": is_list & (share(ends_alike | traits["with a second column"]) > 0.5),
        "of a list with icons": is_list & (share(traits["after an icon"]) > 0.4),
        "of a list with brackets": is_list & (share(traits["ending in a bracket"]) > 0.15),
        "narrow": walled[heads] & (bounds.width < 36),
        "as wide as the page": walled[heads] & (bounds.width > 0.7 * page.width),
    }
    for name, which in panels.items():
        sheet.tally(f"panels {name}", which, len(heads))
    sheet.share("rows in lists", sizes[is_list].sum(), count)
    lists = bounds.take(np.flatnonzero(is_list)[:MAX_PANELS])
    _measure_lists(sheet, page, strokes, lists)


def _measure_lists(sheet: Sheet, page: Page, strokes: Strokes, lists: Blobs) -> None:
    """What divides the lists, and how they lie: classes are scattered, and a window's panes line up."""
    count = len(lists.area)
    sheet.typical("list rows", lists.area)
    sheet.typical("list width", lists.width)
    sheet.share("list area", (lists.width * lists.height).sum(), len(page.ink))
    for name, sides in (("left", lists.left), ("top", lists.top), ("width", lists.width)):
        sheet.share(f"lists of one {name}", ((np.abs(sides[:, None] - sides) <= 1).sum(axis=1) > 1).sum(), count)
    gaps = lists.left - lists.right[:, None]
    side_by_side = (gaps >= 0) & (gaps < 4) & (lists.top < lists.bottom[:, None]) & (lists.bottom > lists.top[:, None])
    sheet.tally("lists sharing a wall", side_by_side.sum(axis=1) > 0, count)

    starts, ends = long_lines(strokes.level, page.width, MAX_MARKS)
    row, left, right = starts // page.width, starts % page.width, ends % page.width
    spans = (np.abs(left - lists.left[:, None]) < 8) & (np.abs(right - lists.right[:, None]) < 8)
    rules = (spans & (row > lists.top[:, None]) & (row < lists.bottom[:, None])).sum(axis=1)
    for name, which in (("no", rules == 0), ("one", rules == 1), ("two", rules == 2), ("many", rules > 2)):
        sheet.tally(f"lists with {name} rules", which, count)
    sheet.tally("lists with every row ruled", rules >= np.maximum(3, lists.area - 2), count)

    # The tones down the left margin, and at the top of the right one.
    heights = lists.top[:, None] + lists.height[:, None] * np.arange(24) // 24
    margin = page.grey.take(heights * page.width + lists.left[:, None] + 3, mode="clip").astype(np.int16)
    usual = np.sort(margin, axis=1)[:, 12]
    shaded = np.abs(margin - usual[:, None]) > 4
    far = page.grey.take(lists.top * page.width + lists.right - 4, mode="clip")
    sheet.tally("lists with a shaded title", shaded[:, 0], count)
    sheet.tally("lists with a fading title", np.abs(margin[:, 0] - far) > 8, count)
    sheet.tally("lists with bands", (shaded[:, 1:] & ~shaded[:, :-1]).sum(axis=1) > 1, count)
    sheet.tally("lists tinted", np.abs(usual - page.paper) > 6, count)
