"""Clusters files by the learned relation, as section 5.2 of the thesis proposes."""

from collections import Counter
from typing import Any

from coupdate.reports.report import Report
from coupdate.reports.scope import Scoped
from coupdate.reports.subsystem_names import name_of
from coupdate.warehouse.store import Warehouse


def report(warehouse: Scoped, *, hidden: bool = False) -> Report:
    """The subsystems, with the hidden coupling as an appendix; or with `hidden`, that alone.

    When files are grouped, a subsystem lists the groups that it spans, and only coupling between groups is hidden.
    """
    kind = warehouse.scope.entity
    group_of = {row["path"]: row["entity"] for row in warehouse.rows("from py_entities")}
    pairs = _hidden(warehouse, group_of)
    if hidden:
        return pairs
    found = subsystems(warehouse)
    for row in found:
        members = set(row["members"])
        own = [pair for pair in pairs.rows if pair["first_file"] in members]
        row["hidden_coupling"] = [f"{pair['first_file']} <-> {pair['second_file']}" for pair in own]
        if kind != "file":
            spanned = Counter(group_of[path] for path in row["members"] if path in group_of)
            row[warehouse.scope.entities] = [f"{name} ({files})" for name, files in spanned.most_common()]
    columns = [
        "subsystem",
        "files",
        "cohesion",
        *[warehouse.scope.entities] * (kind != "file"),
        "members",
        "hidden_coupling",
    ]
    return Report(columns, found, appendix=pairs)


def _hidden(warehouse: Scoped, group_of: dict[str, str]) -> Report:
    kind = warehouse.scope.entity
    rows = [
        pair | {f"first_{kind}": one, f"second_{kind}": other}
        for pair in warehouse.rows("from hidden_couplings order by probability desc, first_file, second_file")
        if (one := group_of.get(pair["first_file"])) and (other := group_of.get(pair["second_file"])) and one != other
    ]
    columns = ["first_file", "second_file", "probability", "updates", f"first_{kind}", f"second_{kind}"]
    return Report([*dict.fromkeys(columns)], rows)


def subsystems(warehouse: Warehouse) -> list[dict[str, Any]]:
    """Largest first: `subsystem` (a name), `files`, `cohesion`, and `members` with the most central first.

    Cohesion is the share of its files' links that stay inside it.
    """
    import networkx as nx

    graph: nx.Graph[Any] = nx.Graph()
    links = warehouse.rows("from py_subsystem_links order by first_file, second_file")
    graph.add_weighted_edges_from((link["first_file"], link["second_file"], link["weight"]) for link in links)
    numbered = nx.convert_node_labels_to_integers(graph, label_attribute="path")  # sets of text iterate in any order
    groups = nx.community.louvain_communities(numbered, seed=0) if len(graph) else []
    files = {file["path"]: file for file in warehouse.rows("select path, folder, name, stem, role, updates from files")}
    found: list[dict[str, Any]] = []
    taken: Counter[str] = Counter()
    for group in sorted(groups, key=lambda group: (-len(group), min(group))):
        inside = dict(graph.subgraph(numbered.nodes[node]["path"] for node in group).degree(weight="weight"))
        members = sorted(inside, key=lambda path: (-round(inside[path], 6), path))
        name = name_of([files[path] for path in members])
        taken[name] += 1
        cohesion = sum(inside.values()) / sum(weight for _, weight in graph.degree(members, weight="weight"))
        name += f" ({taken[name]})" if taken[name] > 1 else ""
        found.append({"subsystem": name, "files": len(members), "cohesion": cohesion, "members": members})
    return found
