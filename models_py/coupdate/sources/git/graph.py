"""The commits of a history in their order, and what they descend from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Node(NamedTuple):
    position: int
    parents: Sequence[str]
    is_mainline: bool
    root: str  # where its first parents lead


class Join(NamedTuple):
    """A merge, one of its later parents, and the positions of the commits that it brings by that parent."""

    merge: str
    side: str
    brought: range


@dataclass
class Graph:
    nodes: dict[str, Node] = field(default_factory=dict)  # oldest first, from position 1

    def add(self, commit_id: str, parents: Sequence[str], is_mainline: bool) -> None:
        root = self.nodes[parents[0]].root if parents else commit_id
        self.nodes[commit_id] = Node(len(self.nodes) + 1, parents, is_mainline, root)

    def extend(self, head: str, parents: Mapping[str, Sequence[str]]) -> list[Join]:
        """Place the ancestors of `head` that are missing, parents first. Inner joins come before those around them.

        The commits up to any mainline commit are exactly its ancestors, whatever their dates say.
        """
        joins: list[Join] = []
        # A commit, the child that led to it, whether it is on the main line, and the next position at that time.
        stack = [] if head in self.nodes else [(head, head, True, 0)]
        while stack:
            commit_id, child, is_mainline, start = stack[-1]
            own = parents[commit_id]
            if waiting := next((parent for parent in own if parent not in self.nodes), None):
                stack.append((waiting, commit_id, is_mainline and waiting == own[0], len(self.nodes) + 1))
                continue
            stack.pop()
            self.add(commit_id, own, is_mainline)
            if stack and commit_id != parents[child][0]:
                joins.append(Join(child, commit_id, range(start, len(self.nodes) + 1)))
        return joins

    def mainline_before(self, commit_id: str) -> int:
        """The position of the last mainline commit that is placed before it."""
        position = self.nodes[commit_id].position
        return next(
            (at.position for at in reversed(self.nodes.values()) if at.is_mainline and at.position < position), 0
        )

    def unknown_to(self, commit_id: str, earlier: Sequence[str]) -> Iterator[str]:
        """Those of some earlier commits that are not its ancestors."""
        oldest = min(self.nodes[other].position for other in earlier)
        known_until, seen, waiting = 0, set[str](), [commit_id]
        while waiting:
            node = self.nodes[waiting.pop()]
            if node.is_mainline:
                known_until = max(known_until, node.position)
            elif node.position > oldest:
                waiting += set(node.parents) - seen
                seen.update(node.parents)
        return (other for other in earlier if other not in seen and self.nodes[other].position > known_until)
