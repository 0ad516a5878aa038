"""Places a small graph's nodes so that linked ones are near and no two labels overlap."""

import math
from collections.abc import Sequence

import networkx as nx
import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

COLUMNS = 5  # a label must fit in the width of one


def grid(nodes: int) -> tuple[int, int]:
    """The columns and rows of the wall. Some cells stay empty, so that groups can stand apart."""
    columns = min(COLUMNS, math.ceil(math.sqrt(nodes)) + 1)
    return columns, math.ceil(1.4 * nodes / (columns - 0.5))


def place(names: Sequence[str], links: Sequence[tuple[str, str, float]]) -> dict[str, tuple[float, float]]:
    """Points in the unit square: a force layout, with each node then moved to a cell of its own in a brick wall."""
    if len(names) < 2:
        return dict.fromkeys(names, (0.5, 0.5))
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(names)
    strongest = max((strength for *_, strength in links), default=1)
    graph.add_weighted_edges_from((one, other, math.sqrt(strength / strongest)) for one, other, strength in links)
    forces = nx.spring_layout(graph, seed=0, iterations=150)
    points = np.array([forces[name] for name in names])
    # Ranks spread out the core, which unlinked nodes squeeze into the middle.
    points = (points.argsort(axis=0).argsort(axis=0) + 0.5) / len(names)

    columns, rows = grid(len(names))
    cells = np.array(
        [
            # The tilt keeps a line between two nodes of a row from running through a third.
            ((column + 0.5 + row % 2 / 2) / columns, (row + 0.35 + 0.3 * (column % 2)) / rows)
            for row in range(rows)
            for column in range(columns - row % 2)
        ]
    )
    _, chosen = linear_sum_assignment(cdist(points, cells, "sqeuclidean"))
    return {name: (float(x), float(y)) for name, (x, y) in zip(names, cells[chosen], strict=True)}
