"""Finds the file that an import means. The models do this for whole snapshots; this does it for a few lines."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from coupdate.ranking.broken.aliasing import Aliasing
from coupdate.ranking.broken.edits import WORD
from coupdate.ranking.broken.scopes import home_of
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.includes import Place, places
from coupdate.sources.parsing.languages import Language, language_of, module_of

_MOST_OFFERED = 500


class Resolved(NamedTuple):
    path: str
    place: Place  # the one at which it was found


class Modules:
    """The files of the tree before or after the change, by the names that imports give them. These start with "/"."""

    def __init__(self, tree: Tree, *, old: bool) -> None:
        self.tree, self.old = tree, old
        self._offers: dict[str, list[str | None]] = {}
        self._declared: dict[tuple[str, str], str | None] = {}

    @property
    def files(self) -> frozenset[str]:
        return self.tree.old_files if self.old else self.tree.files

    def resolve(self, importer: str, tried: Sequence[Place]) -> Resolved | None:
        language = self.tree.language(importer, old=self.old)
        for place in tried:
            names = list(self._names(importer, language, place))
            for name in names:
                if place.has_extension and name[1:] in self.files:
                    return Resolved(name[1:], place)
                if not place.has_extension and (found := self._modules.get((language.family, name))):
                    return Resolved(found, place)
            if place.anchor == "aliased" and names and language.rules.scope == "package":
                return None  # the manifest says where the file must be
            is_declared = language.rules.scope == "package" and not language.rules.package_is_folder
            if is_declared and place.anchor == "package" and (found := self._declaring(place.target, language.family)):
                return Resolved(found, place)
        return None

    def offered_by(self, path: str) -> list[str]:
        """The files all of whose names a file offers as its own, near and far."""
        found = [path]
        for one in found:
            found += {home for home in self._offered(one) if home and home not in found and len(found) < _MOST_OFFERED}
        return found[1:]

    def offers_unknown(self, path: str) -> bool:
        """Whether it also offers the names of a library."""
        return any(None in self._offered(one) for one in (path, *self.offered_by(path)))

    def _offered(self, path: str) -> list[str | None]:
        language = language_of(path)
        if path not in self._offers and language.rules.offers_all:
            written = re.findall(language.rules.offers_all, self.tree.text(path, old=self.old))
            found = (self.resolve(path, some) for one in written for _, some in places(one, language.imports))
            self._offers[path] = [one.path if one else None for one in found]
        return self._offers.get(path, [])

    def package_names(self, family: str) -> list[str]:
        return [name for name, _ in self._packages[family]]

    def _names(self, importer: str, language: Language, place: Place) -> Iterator[str]:
        folder, rules = posixpath.dirname(f"/{importer}").rstrip("/"), language.rules
        above = [folder.rsplit("/", up)[0] for up in range(folder.count("/") + 1)]
        if place.anchor in ("folder", "module"):
            start = folder if place.anchor == "folder" else module_of(importer)[0] or ""
            if place.up <= start.count("/"):
                yield _joined(start.rsplit("/", place.up)[0], place.target)
        elif place.anchor == "root":
            roots = (one for one in above if {f"{one}/{file}"[1:] for file in rules.root_files} & self.files)
            yield from [_joined(root, place.target) for root in roots][:1]
        elif place.anchor == "aliased":
            yield from self._aliases.paths(language.family, above, place.target)
        elif place.anchor == "search":
            yield from self._ending_in(place.target, folder, rules.package_file)
        elif place.anchor == "package" and rules.scope == "package" and not rules.package_is_folder:
            names = self._ending_in(place.target, folder, "")
            paths = ((name, self._modules.get((language.family, name), "")) for name in names)
            yield from (name for name, path in paths if language_of(path).rules.path_follows_package)
        elif place.anchor == "package":
            for name, home in self._packages[language.family]:
                if f"{place.target}/".replace("-", "_").startswith(f"{name}/"):
                    rest = place.target[len(name) + 1 :]
                    yield from (_joined(_joined(home, inner), rest) for inner in (rules.source_folder, ""))

    def _ending_in(self, target: str, folder: str, package_file: str) -> list[str]:
        """Nearest first. An import does not start in the middle of a package."""
        names = [name for name in self._by_last[posixpath.basename(target)] if name.endswith(f"/{target}")]
        if package_file:
            names = [name for name in names if f"{name[: -len(target)]}{package_file}"[1:] not in self.files]
        return sorted(names, key=lambda name: (-len(posixpath.commonprefix([name, f"{folder}/"])), len(name), name))

    def _declaring(self, target: str, family: str) -> str | None:
        """The file that declares the package and defines the name, wherever it lies."""
        if (key := (target, family)) not in self._declared:
            package, _, name = target.rpartition("/")
            paths = self._with_package(package, family) if WORD.fullmatch(name) else []
            sources = (self.tree.source(path, old=self.old) for path in paths)
            found = (
                source.path
                for source in sources
                if name in source.text and home_of(source)[1] == package
                if any(one.defines and not one.is_member for one in source.mentions(name))
            )
            self._declared[key] = next(found, None)
        return self._declared[key]

    def _with_package(self, package: str, family: str) -> list[str]:
        """The files that may declare a package: those in a folder named as its last part, and those that change."""
        edited = self.tree.old_edit_of if self.old else self.tree.edit_of
        near = self._by_folder[posixpath.basename(package).lower()]
        paths = [path for path in dict.fromkeys([*near, *edited]) if language_of(path).family == family]
        paths = [path for path in paths if not language_of(path).rules.path_follows_package]
        self.tree.load(paths)
        return paths

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(self.files):
            found[posixpath.basename(posixpath.dirname(path)).lower()].append(path)
        return found

    @cached_property
    def _aliases(self) -> Aliasing:
        manifests = sorted(path for path in self.files if language_of(path).aliases)
        self.tree.load(manifests)
        return Aliasing({path: self.tree.text(path, old=self.old) for path in manifests})

    @cached_property
    def _modules(self) -> dict[tuple[str, str], str]:
        named = ((*module_of(path), path) for path in self.files)
        ranked = sorted(((rank, path, name) for name, rank, path in named if name is not None), reverse=True)
        return {(language_of(path).family, name): path for _, path, name in ranked}

    @cached_property
    def _by_last(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in {*(f"/{path}" for path in self.files), *(name for _, name in self._modules)}:
            found[name.rpartition("/")[2]].append(name)
        return found

    @cached_property
    def _packages(self) -> dict[str, list[tuple[str, str]]]:
        """For each family, the names that manifests declare, with their folders."""
        found = defaultdict(list)
        manifests = sorted(path for path in self.files if language_of(path).package)
        self.tree.load(manifests)
        for path in manifests:
            language = language_of(path)
            if declared := re.search(language.package, self.tree.text(path, old=self.old)):
                name = declared[1].replace("-", "_")
                found[language.family].append((name, posixpath.dirname(f"/{path}").rstrip("/")))
        return found


def _joined(start: str, target: str) -> str:
    return f"{start}/{target}".rstrip("/")


def module_name(path: str) -> str:
    """The last word of the name that imports give a file: `b` for `a/b.py`, `a/b/mod.rs` and `a/b/c.go`."""
    return posixpath.basename(module_of(path)[0] or "")
