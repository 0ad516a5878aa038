"""The files that a question looks into, with what the past says about their lines."""

from collections import OrderedDict
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from coupdate.git import Repositories, Repository
from coupdate.ranking.places.changelogs import old_releases
from coupdate.ranking.places.lines import Family, Keys, Lines, Positions, make_index, ranges
from coupdate.ranking.places.past import UNKNOWN, KnownFile, Past
from coupdate.sources.git.tree_changes import working_content
from coupdate.sources.roles import shipped_roles
from coupdate.sources.text import file_text

MAX_BYTES = 1_000_000  # a larger file is data
_KEPT_BYTES = 12_000_000  # of text; its indexes take about twenty times as much
_MOST_TWINS = 3  # of more equal lines in a file, the past cannot tell which one it means


class Text:
    def __init__(self, path: str, lines: Lines, past: Past, known: KnownFile) -> None:
        self.path, self.lines, self.past, self.known = path, lines, past, known
        self._file_id, self.role = known.file_id, known.role or shipped_roles().of(path)

    @cached_property
    def touches(self) -> tuple[Positions, Positions, NDArray[np.bool_]]:
        """The line and the update of each touch, and whether it wrote that line."""
        first, end = np.searchsorted(self.past.line, [self._file_id << 32, (self._file_id + 1) << 32])
        keys, lines = self.lines.keyed
        known, keys = self.past.line[first:end] & 0xFFFFFFFF, keys.astype(np.int64)
        order = np.argsort(keys)
        starts, ends = (np.searchsorted(keys[order], known, side) for side in ("left", "right"))  # type: ignore[call-overload]
        sizes = np.where(ends - starts > _MOST_TWINS, 0, ends - starts)
        rows = np.repeat(np.arange(first, end), sizes)
        return lines[order][ranges(starts, sizes)], self.past.update[rows], self.past.is_written[rows]

    @cached_property
    def churn(self) -> NDArray[np.float32]:
        """For each line, its touches, fading over 10, 80 and 600 updates. A touch of many lines counts less."""
        lines, updates, _ = self.touches
        age, share = len(self.past.subjects) - updates, np.minimum(1, 20 / np.bincount(updates)[updates]) ** 0.5
        sums = [np.bincount(lines, share * np.exp(-age / span), len(self.lines)) for span in (10, 80, 600)]
        return np.column_stack(sums).astype(np.float32)

    @cached_property
    def old_releases(self) -> range:
        return old_releases(self.lines) if self.role == "changelog" else range(0)

    @cached_property
    def _by_update(self) -> Keys:
        return make_index(self.touches[1], self.touches[0])

    def index(self, family: Family) -> Keys:
        return self._by_update if family == "update" else self.lines.index(family)


class Texts:
    """Keeps the latest files, so that a server indexes a file again only when its bytes change."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[bytes, Text]] = OrderedDict()

    def read(self, repositories: Repositories, past: Past, paths: Mapping[str, KnownFile]) -> dict[str, Text]:
        """Those of the paths that hold text: in the working tree, or in a bare repository at HEAD."""
        contents = {one.prefix + path: own for one in repositories for path, own in contents_of(one, paths).items()}
        texts = (self.get(path, content, past, paths[path]) for path in paths if (content := contents.get(path)))
        return {text.path: text for text in texts if text}

    def get(self, path: str, content: bytes | None, past: Past, known: KnownFile = UNKNOWN) -> Text | None:
        """None for a file that is absent, empty, binary or too large."""
        if not content or len(content) > MAX_BYTES:
            return None
        held, text = self._kept.pop(path, (None, None))
        if text is None or held != content:
            if not (decoded := file_text(content)):
                return None
            text = Text(path, Lines(decoded.encode(errors="replace")), past, known)
            while sum(len(held) for held, _ in self._kept.values()) > _KEPT_BYTES:
                self._kept.popitem(last=False)
        elif text.past is not past or text.known != known:
            text = Text(path, text.lines, past, known)
        self._kept[path] = content, text
        return text


def contents_of(repository: Repository, wanted: Iterable[str]) -> dict[str, bytes | None]:
    paths = repository.own_paths(wanted)
    if not (repository.is_bare and paths):
        return {path: working_content(repository, path, MAX_BYTES) for path in paths}
    listed = repository.git("ls-tree", "-rz", "HEAD").split("\0")[:-1] if repository.resolve("HEAD") else []
    ids = {entry.partition("\t")[2]: entry.split()[2] for entry in listed if entry.startswith("100")}
    blobs = dict(repository.blobs({ids[path] for path in paths if path in ids}, MAX_BYTES))
    return {path: blobs[ids[path]] for path in paths if path in ids}
