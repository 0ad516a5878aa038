"""The learned relation as maps small enough to read: of subsystems or other groups, or of the files in one."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coupdate.api import Codebase
from coupdate.explore.memory import Rows, remembered
from coupdate.explore.placement import place

MOST_NODES = 36
MOST_SUBSYSTEMS = 24  # their names take several lines
LINKS_PER_NODE = 2
GROUPINGS = {"component": "Components", "repository": "Repositories", "team": "Teams"}
UNGROUPED = {"(other)", "(no team)"}


@dataclass(frozen=True)
class Relation:
    files: dict[str, int]  # with the number of their updates
    links: list[tuple[str, str, float]]  # each pair once, with the higher of its two probabilities
    subsystems: dict[str, dict[str, Any]]  # by name, largest first
    subsystem_of: dict[str, str]


@dataclass(frozen=True)
class Map:
    """`nodes` and `links` are complete, and the `drawn_` ones are what fits in a picture."""

    nodes: Rows
    links: Rows
    drawn_nodes: Rows
    drawn_links: Rows


@remembered
def read_relation(codebase: Codebase) -> Relation:
    with codebase.reading() as rows:
        files = {row["path"]: row["updates"] for row in rows("select path, updates from files order by path")}
        pairs = rows(
            """
            select least(file, partner) as one, greatest(file, partner) as other, max(probability) as probability
            from pair_relevance group by all order by all
            """
        )
    links = [(pair["one"], pair["other"], pair["probability"]) for pair in pairs]
    found = {row["subsystem"]: row for row in codebase.report("subsystems", stored=True).rows}
    return Relation(files, links, found, {path: name for name, row in found.items() for path in row["members"]})


@remembered
def of_subsystems(codebase: Codebase, threshold: float) -> Map:
    relation = read_relation(codebase)
    return draw(relation, relation.subsystem_of, threshold, "subsystem")


@remembered
def of_subsystem(codebase: Codebase, name: str, threshold: float) -> Map:
    relation = read_relation(codebase)
    return draw(relation, {path: path for path in relation.subsystems[name]["members"]}, threshold, "file")


@remembered
def groups(codebase: Codebase, kind: str) -> dict[str, str]:
    """Each file's group of one of the `GROUPINGS`, as of the last build. Empty if there are no such groups."""
    if kind == "repository" and not codebase.warehouse.required_record().is_joint:
        return {}
    with codebase.reading() as rows:
        rows("set variable files_by = ?", [kind])
        found = {row["path"]: row["entity"] for row in rows("select path, entity from py_entities order by path")}
    return found if set(found.values()) - UNGROUPED else {}


@remembered
def of_groups(codebase: Codebase, kind: str, inside: str | None, threshold: float) -> Map:
    """The groups, or the files `inside` one."""
    relation, group_of = read_relation(codebase), groups(codebase, kind)
    if inside is None:
        return draw(relation, group_of, threshold, kind)
    return draw(relation, {path: path for path, group in group_of.items() if group == inside}, threshold, "file")


@remembered
def of_folder(codebase: Codebase, folder: str, threshold: float) -> Map:
    relation = read_relation(codebase)
    return draw(relation, children(list(relation.files), folder), threshold, "folder")


def children(paths: list[str], folder: str) -> dict[str, str]:
    """For each file under the folder, the entry that holds it. Folders with one entry, like Java's, are skipped."""
    inside = [path for path in paths if path.startswith(folder)]
    folder = shared_folder(inside)
    held = defaultdict(list)
    for path in inside:
        held[path[len(folder) :].partition("/")[0]].append(path)
    entries = {name: own[0] if own == [folder + name] else shared_folder(own) for name, own in held.items()}
    return {path: entries[name] for name, members in held.items() for path in members}


def parent(paths: list[str], folder: str) -> str:
    """The nearest folder above that holds more than this one does."""
    while folder:
        inner, folder = folder, folder[: folder.rstrip("/").rfind("/") + 1]
        if any(path.startswith(folder) and not path.startswith(inner) for path in paths):
            break
    return folder


def shared_folder(paths: list[str]) -> str:
    start = posixpath.commonprefix(paths)
    return start[: start.rfind("/") + 1]


def draw(relation: Relation, node_of: Mapping[str, str], threshold: float, kind: str) -> Map:
    """Merge files into their nodes. A link's `strength` sums the probabilities of the pairs `behind` it."""
    members = defaultdict(list)
    for path, node in node_of.items():
        members[node].append(path)
    joined = defaultdict(list)
    for one, other, probability in relation.links:
        if probability >= threshold and one in node_of and other in node_of and node_of[one] != node_of[other]:
            pair = (one, other) if node_of[one] < node_of[other] else (other, one)
            joined[node_of[pair[0]], node_of[pair[1]]].append((probability, *pair))
    links: Rows = [
        {"one": one, "other": other, "pairs": len(found), "behind": found}
        | {"strength": sum(pair[0] for pair in found), "probability": max(found)[0]}
        for (one, other), found in joined.items()
    ]
    links.sort(key=lambda link: (-link["strength"], link["one"], link["other"]))
    degree = Counter(link[end] for link in links for end in ("one", "other"))
    top = children(list(node_of), "")
    nodes = [_node(relation, name, paths, kind, top) | {"links": degree[name]} for name, paths in members.items()]
    nodes.sort(key=lambda node: (-node["updates"], node["name"]))
    shown = sorted(nodes, key=lambda node: node["kind"] == "file")[
        : MOST_SUBSYSTEMS if kind == "subsystem" else MOST_NODES
    ]
    drawn = _strongest(links, {node["name"] for node in shown})
    at = place([node["name"] for node in shown], [(link["one"], link["other"], link["strength"]) for link in drawn])
    return Map(
        nodes,
        links,
        [node | dict(zip("xy", at[node["name"]], strict=True)) for node in shown],
        [link | dict(zip(("x", "y", "x2", "y2"), at[link["one"]] + at[link["other"]], strict=True)) for link in drawn],
    )


def pairs_behind(link: Mapping[str, Any]) -> Rows:
    """The pairs of files that a link stands for, the likeliest first."""
    pairs = sorted(link["behind"], key=lambda pair: (-pair[0], *pair[1:]))
    return [dict(zip(("probability", "first_file", "second_file"), pair, strict=True)) for pair in pairs]


def _node(relation: Relation, name: str, paths: list[str], kind: str, top: Mapping[str, str]) -> dict[str, Any]:
    """`top` gives each file's entry in the folder that all of the map's files share."""
    homes = Counter(relation.subsystem_of[path] for path in paths if path in relation.subsystem_of)
    work: Counter[str] = Counter()  # by updates, or a crowd of test data would outvote the code
    for path in paths:
        work[top[path][: top[path].rfind("/") + 1]] += relation.files[path]
    return {
        "name": name,
        "kind": "file" if kind == "folder" and not name.endswith("/") else kind,
        "files": len(paths),
        "updates": sum(relation.files[path] for path in paths),
        "subsystem": max(homes, key=homes.__getitem__, default=None),
        "folder": max(work, key=work.__getitem__),
        "busiest": max(paths, key=relation.files.__getitem__),
    }


def _strongest(links: Rows, shown: set[str]) -> Rows:
    """Each node's best few, so that a hub does not bury the picture in lines. `links` come strongest first."""
    seen: Counter[str] = Counter()
    kept = []
    for link in links:
        ends = link["one"], link["other"]
        if shown.issuperset(ends):
            seen.update(ends)
            if min(seen[end] for end in ends) <= LINKS_PER_NODE:
                kept.append(link)
    return kept
