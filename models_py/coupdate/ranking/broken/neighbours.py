"""What a change breaks in the other repositories of its warehouse. Their files go by paths such as `../web/app.js`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from coupdate.git import Repository
from coupdate.ranking.broken.edits import WORD
from coupdate.ranking.broken.findings import Finding
from coupdate.ranking.broken.search import findings
from coupdate.ranking.broken.tree import Tree
from coupdate.settings.names import AWAY
from coupdate.sources.git.pending import Pending


class WithNeighbours(Tree):
    """The changed tree, and beside it the working trees of the others."""

    def __init__(self, changed: Tree, others: Sequence[Repository]) -> None:
        super().__init__(changed.pending, changed.edits, changed._roles)
        self._changed, self._others = changed, others

    @cached_property
    def _trees(self) -> dict[str, Tree]:
        """By what their paths start with."""
        return {AWAY + one.prefix: Tree(Pending(one), [], self._roles) for one in self._others}

    def _owner(self, path: str) -> tuple[Tree, str]:
        for start, tree in self._trees.items() if path.startswith(AWAY) else ():
            if path.startswith(start):
                return tree, path.removeprefix(start)
        return self._changed, path

    @cached_property
    def files(self) -> frozenset[str]:
        return self._changed.files.union(start + path for start, tree in self._trees.items() for path in tree.files)

    def role_of(self, path: str) -> str:
        tree, own = self._owner(path)
        return tree.role_of(own)

    def load(self, paths: Iterable[str]) -> None:
        owners = {path: self._owner(path) for path in paths if path not in self._lines}
        for tree in {tree for tree, _ in owners.values()}:
            tree.load(own for owner, own in owners.values() if owner is tree)
        self._lines |= {path: tree.lines(own) for path, (tree, own) in owners.items()}

    def _grep(self, words: Sequence[str], any_case: bool) -> Iterator[tuple[str, int, str]]:
        for start, tree in {"": self._changed, **self._trees}.items():
            yield from ((start + path, line, word) for path, line, word in tree._grep(words, any_case))


def broken_elsewhere(tree: WithNeighbours) -> list[Finding]:
    """Two projects share many names by chance, so a line counts only if its file imports the name from this one."""
    found = [one for one in findings(tree, only_broken=True) if one.level == "broken" and one.path.startswith(AWAY)]
    if not found:
        return []
    from coupdate.ranking.broken.modules import Modules

    modules = Modules(tree, old=True)

    def is_imported(one: Finding) -> bool:
        source, names = tree.source(one.path), WORD.findall(one.name)
        qualifiers = [use.qualifier for name in names for use in source.on_line(name, one.line) if use.qualifier]
        mentions = (mention for name in {*names, *qualifiers} for mention in source.mentions(name))
        origins = (modules.resolve(one.path, places) for mention in mentions for _, places in mention.imports)
        return any(origin and not origin.path.startswith(AWAY) for origin in origins)

    return [*filter(is_imported, found)]
