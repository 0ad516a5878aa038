"""Follows the aliases of a tree's manifests, as the models do for a snapshot."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from coupdate.sources.parsing.aliases import OWN_FOLDER, aliases_in
from coupdate.sources.parsing.includes import Place
from coupdate.sources.parsing.languages import language_of

_MOST_MANIFESTS = 10  # in a chain of those that extend each other


class Aliasing:
    """Paths start with "/"."""

    def __init__(self, manifests: Mapping[str, str]) -> None:
        self._read = {f"/{path}": aliases_in(text, language_of(path)) for path, text in manifests.items()}
        self._in_folder: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for path in self._read:
            self._in_folder[language_of(path).family, posixpath.dirname(path).rstrip("/")] += self._aliases(path)

    def paths(self, family: str, folders: Sequence[str], target: str) -> Iterator[str]:
        """What an import may stand for: by the nearest manifest first, and in that by the longest pattern."""
        for folder in folders:
            for pattern, path in sorted(self._in_folder.get((family, folder), ()), key=lambda one: -len(one[0])):
                if pattern == target or (pattern.endswith("*") and target.startswith(pattern[:-1])):
                    yield path.replace("*", target[len(pattern) - 1 :])

    def _aliases(self, manifest: str) -> list[tuple[str, str]]:
        chain = [manifest]
        for path in chain:
            bases = [one for one, _ in self._found(path, "extends", manifest) if one in self._read and one not in chain]
            chain += bases[: _MOST_MANIFESTS - len(chain)]
        base = next((one for path in chain for one, _ in self._found(path, "base", manifest)), None)
        own = next((found for path in chain if (found := self._found(path, "alias", manifest, base))), [])
        return [(pattern, path) for path, pattern in own] + [("*", f"{base}/*")] * (base is not None)

    def _found(self, manifest: str, anchor: str, in_use: str, start: str | None = None) -> list[tuple[str, str]]:
        folder = posixpath.dirname(manifest) if start is None else start
        rows = ((written, place) for written, places in self._read[manifest].items() for place in places)
        return [(_from(folder, place, in_use), written) for written, place in rows if place.anchor == anchor]


def _from(folder: str, place: Place, in_use: str) -> str:
    target = place.target
    if target.startswith(OWN_FOLDER):
        folder, target = posixpath.dirname(in_use), "." + target.removeprefix(OWN_FOLDER)
    return posixpath.normpath(posixpath.join(folder or "/", *[".."] * place.up, target)).rstrip("/")
