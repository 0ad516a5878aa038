import io
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageColor, ImageDraw
from scipy import ndimage

from coupdate.diagrams.features import extract, feature_names
from coupdate.diagrams.features.blobs import find_blobs
from coupdate.diagrams.features.page import closed, opened
from coupdate.diagrams.paper.attributes import COLOURS, attributes, overlay
from coupdate.diagrams.paper.geometry import analyse, connections, find_segments, line_pixels
from pictures import class_diagram, saved

SHAPES = st.tuples(st.integers(1, 30), st.integers(1, 30))


def drawn(*lines, boxes=(), width=1, ink=0, paper=255):
    picture = Image.new("L", (200, 160), paper)
    draw = ImageDraw.Draw(picture)
    for line in lines:
        draw.line(line, ink)
    for box in boxes:
        draw.rectangle(box, outline=ink, width=width)
    return np.array(picture)


@pytest.mark.parametrize(("ink", "paper", "found"), [(175, 255, 1), (176, 255, 0), (0, 80, 1), (0, 79, 0)])
def test_a_line_is_80_levels_darker_than_its_surroundings(ink, paper, found):
    assert len(analyse(drawn(boxes=[(10, 10, 60, 40)], ink=ink, paper=paper)).primary) == found


def test_only_the_borders_of_a_thick_line_are_line_pixels():
    grey = drawn(boxes=[(10, 10, 90, 70)], width=4)
    assert line_pixels(grey)[40, 9:15].tolist() == [False, True, False, False, True, False]
    assert analyse(grey).primary == [(10, 10, 90, 70)]


@pytest.mark.parametrize(("gap", "lengths"), [(5, [45]), (6, [20, 20])])
def test_a_segment_bridges_gaps_of_up_to_five_pixels(gap, lengths):
    assert analyse(drawn((10, 9, 29, 9), (30 + gap, 9, 49 + gap, 9))).segments.length.tolist() == lengths


@pytest.mark.parametrize(("holes", "found"), [(10, 1), (11, 0)])
def test_a_side_needs_a_density_of_80_percent(holes, found):
    grey = drawn(boxes=[(10, 10, 59, 40)])
    grey[10, 15 : 15 + 2 * holes : 2] = 255
    geometry = analyse(grey)
    assert geometry.segments.density[1] == (50 - holes) / 50
    assert len(geometry.primary) == found


@pytest.mark.parametrize(("height", "found"), [(10, 1), (9, 0)])
def test_a_side_needs_ten_pixels(height, found):
    assert len(analyse(drawn(boxes=[(10, 10, 60, 9 + height)])).primary) == found


def test_ids_run_left_top_right_bottom():
    segments = analyse(drawn(boxes=[(10, 20, 60, 50)])).segments
    assert [*zip(segments.x, segments.y, segments.vertical, strict=True)] == [
        (10, 20, True),
        (10, 20, False),
        (60, 20, True),
        (10, 50, False),
    ]


@pytest.mark.parametrize(
    ("other", "connected"),
    [
        ((80, 50, 80, 90), True),  # L
        ((50, 50, 50, 90), True),  # T
        ((50, 20, 50, 90), False),  # crossing
        ((83, 53, 83, 90), True),  # ends 4.2 apart
        ((83, 54, 83, 90), False),  # ends 5 apart
    ],
)
def test_connections(other, connected):
    grey = drawn((20, 50, 80, 50), other)
    segments = find_segments(line_pixels(grey))
    assert bool(connections(segments, np.flatnonzero(segments.length > 10), grey.shape)) == connected


def test_a_class_of_three_compartments_is_one_primary_and_two_secondary_rectangles():
    geometry = analyse(drawn((10, 30, 90, 30), (10, 60, 90, 60), boxes=[(10, 10, 90, 100)]))
    assert geometry.primary == [(10, 10, 90, 100)]
    assert geometry.secondary == [(10, 10, 90, 30), (10, 10, 90, 60)]


def test_nested_rectangles_are_secondary_and_overlapping_ones_are_not():
    outer, inner, overlapping = (10, 10, 120, 100), (40, 40, 70, 60), (100, 80, 180, 140)
    geometry = analyse(drawn(boxes=[outer, inner, overlapping]))
    assert (geometry.primary, geometry.secondary) == ([outer, overlapping], [inner])


def test_three_sides_are_no_rectangle():
    assert not analyse(drawn([(10, 60), (10, 10), (80, 10), (80, 60)])).primary


def test_the_eight_attributes():
    picture = Image.fromarray(drawn((10, 30, 90, 30), (120, 10, 120, 25), boxes=[(10, 10, 90, 100)])).convert("RGB")
    picture.putpixel((150, 150), (255, 0, 0))
    picture.putpixel((170, 130), (0, 0, 255))
    assert list(attributes(saved(picture)).values()) == [4, 2, 6, 5, 3, 2, 2, 1]


def test_the_overlay_marks_rectangles_and_segments():
    marked = Image.open(io.BytesIO(overlay(saved(class_diagram()))))
    assert marked.getpixel((200, 20)) == ImageColor.getrgb(COLOURS["primary"])
    assert marked.getpixel((200, 185)) == ImageColor.getrgb(COLOURS["continuous"])


@given(arrays(bool, SHAPES))
def test_segments_equal_a_pixel_by_pixel_scan(lines):
    expected = []
    for vertical, rows in ((True, lines.T), (False, lines)):
        for number, row in enumerate(rows):
            groups = []
            for at in np.flatnonzero(row):
                if not groups or at - groups[-1][-1] > 6:
                    groups.append([])
                groups[-1].append(at)
            for group in (group for group in groups if len(group) > 1):
                y, x = (group[0], number) if vertical else (number, group[0])
                length = group[-1] - group[0] + 1
                expected.append((y, x, not vertical, length, len(group) / length))
    found = find_segments(lines)
    assert [*zip(found.y, found.x, ~found.vertical, found.length, found.density, strict=True)] == sorted(expected)


@pytest.mark.parametrize("share", [0, 0.1, 0.3, 0.45, 0.7, 1])
def test_blobs_equal_scipys(share):
    mask = np.pad(np.random.default_rng(0).random((90, 120)) < share, 1)
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    expected = [
        (x.start, y.start, x.stop, y.stop, (labels == number).sum())
        for number, (y, x) in enumerate(ndimage.find_objects(labels), 1)
    ]
    assert [*zip(*find_blobs(mask.ravel(), mask.shape[1]), strict=True)] == expected


@pytest.mark.parametrize("down", [False, True])
def test_opening_keeps_long_stretches_and_closing_fills_short_gaps(down):
    row = np.array([0] * 8 + [1] * 4 + [0] * 4 + [1] * 5 + [0] * 5 + [1] + [0] * 8, bool)
    mask, step = (row.repeat(11), 11) if down else (row, 1)
    lengths = [[len([*run]) for on, run in groupby(each(mask, step, 2)[::step]) if on] for each in (opened, closed)]
    assert lengths == [[5], [13, 1]]


@given(arrays(np.uint8, SHAPES), st.integers(1, 9))
def test_any_picture_has_every_feature(pixels, zoom):
    picture = Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1))
    assert len(extract(picture)) == len(feature_names())
    assert attributes(saved(picture))["gray_tones"] == len(np.unique(pixels))
