"""Maps stay readable, and short names stay unique."""

import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coupdate.explore import graph, treemap
from coupdate.explore.placement import COLUMNS, place
from coupdate.short_paths import shorten

PATHS = st.sets(
    st.lists(st.sampled_from(["a", "ab", "a_rather_long_folder_name"]), max_size=4).flatmap(
        lambda folders: st.sampled_from(["x.c", "y.c"]).map(lambda name: "/".join([*folders, name]))
    ),
    min_size=1,
).map(sorted)


@given(PATHS)
def test_short_names_tell_files_apart(paths):
    names = shorten(paths)
    assert len(set(names.values())) == len(paths)
    assert all(path.endswith(name.removeprefix("…")) for path, name in names.items())


@given(PATHS)
def test_going_down_reaches_every_file_and_going_up_returns(paths):
    for path in paths:
        folder = ""
        while (entry := graph.children(paths, folder)[path]) != path:
            assert path.startswith(entry) and len(entry) > len(folder)
            assert graph.children(paths, graph.parent(paths, entry)) == graph.children(paths, folder)
            folder = entry


def test_labels_have_room_at_every_size():
    for size in range(1, graph.MOST_NODES + 1, 5):
        names = [str(number) for number in range(size)]
        points = place(names, [("0", name, 1.0) for name in names[1:]]).values()
        assert all(0 < x < 1 and 0 < y < 1 for x, y in points)
        assert all(abs(a[0] - b[0]) > 0.99 / COLUMNS or abs(a[1] - b[1]) > 0.05 for a, b in combinations(points, 2))


@given(PATHS, st.randoms(use_true_random=False))
def test_a_treemaps_tiles_do_not_overlap_and_follow_the_sizes_in_their_folder(paths, chance):
    rows = [{"file": path, "lines": chance.choice([None, 0, 1, 50, 20_000])} for path in paths]
    _, tiles = treemap.lay_out(rows, "lines")
    slack = 1e-6
    for one in tiles:
        assert (
            0 <= one["x"] < one["x2"] <= treemap.WIDTH + slack and 0 <= one["y"] < one["y2"] <= treemap.HEIGHT + slack
        )
        one["density"] = (one["x2"] - one["x"]) * (one["y2"] - one["y"]) / (one["lines"] or 1)
    for a, b in combinations(tiles, 2):
        assert any(min(a[f"{axis}2"], b[f"{axis}2"]) - max(a[axis], b[axis]) < slack for axis in "xy")
        if a["file"].rpartition("/")[0] == b["file"].rpartition("/")[0]:
            assert a["density"] == pytest.approx(b["density"], rel=1e-4)


def test_five_thousand_files_give_a_small_picture_and_complete_tables():
    chance = random.Random(0)
    files = {f"part{number % 100}/file{number}.c": chance.randrange(50) for number in range(5000)}
    paths = list(files)
    links = [(*chance.sample(paths, 2), chance.random()) for _ in range(20_000)]
    shown = graph.draw(graph.Relation(files, links, {}, {}), graph.children(paths, ""), 0.5, "folder")
    assert len(shown.drawn_nodes) == graph.MOST_NODES
    assert 0 < len(shown.drawn_links) <= graph.MOST_NODES * graph.LINKS_PER_NODE
    assert sum(node["files"] for node in shown.nodes) == 5000
    across = [link for link in links if link[2] >= 0.5 and link[0].split("/")[0] != link[1].split("/")[0]]
    assert sum(link["pairs"] for link in shown.links) == len(across)
