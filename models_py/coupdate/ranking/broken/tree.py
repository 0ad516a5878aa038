"""The tree as the change leaves it and as it was: its files, their text, and where a word occurs."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from coupdate.git import process
from coupdate.git.process import GitError
from coupdate.ranking.broken.edits import WORD, FileEdit
from coupdate.ranking.broken.pictures import Pictures
from coupdate.ranking.broken.roles import is_example, tells_of_past
from coupdate.settings import FILE_NAME
from coupdate.sources.git.pending import Pending, path_text
from coupdate.sources.git.tree_changes import working_content
from coupdate.sources.git.trees import list_tree
from coupdate.sources.parsing.languages import DIALECTS, Language, dialect_of, language_of
from coupdate.sources.roles import Roles, shipped_roles
from coupdate.sources.text import file_text

if TYPE_CHECKING:
    from coupdate.ranking.broken.mentions import Mention, Source

Hits = dict[str, list[int]]  # the lines of each file

_LARGEST_FILE = 2_000_000
_WORDS_AT_ONCE = 500  # a longer pattern is too large for git's matcher
_MOST_UNTRACKED = 2000


def may_be_code(path: str) -> bool:
    """Whether only its text can tell that a file is code, as a script's first line does."""
    return language_of(path).name in DIALECTS and not language_of(path).is_source


class Tree:
    """The working tree, the index or a bare repository's HEAD. Only the files that are asked for are read."""

    def __init__(self, pending: Pending, edits: Sequence[FileEdit], roles: Roles | None = None) -> None:
        self.pending, self.repository = pending, pending.repository
        self._roles = roles or shipped_roles()
        self.pictures: Pictures = dict  # the warehouse's, if one is open
        self._role_of: dict[str, str] = {}
        made = self._made_by_build(edits)
        self.edits = edits = [edit for edit in edits if edit.path or edit.old_path not in made]
        self.edit_of = {edit.path: edit for edit in edits if edit.path}
        self.old_edit_of = {edit.old_path: edit for edit in edits if edit.old_path}
        self.is_on_disk = not (pending.staged or self.repository.is_bare)
        self.untracked = [path_text(path) for path in pending.untracked]
        # The lines of these are not what will be committed.
        self.unread = {path_text(path) for path in (*pending.conflicts, *pending.filtered)}
        self._lines: dict[str, list[str]] = {}
        self._languages: dict[tuple[str, bool], Language] = {}
        self._hits: dict[str, Hits] = {}
        self._sources: dict[tuple[str, bool], Source] = {}

    @cached_property
    def _blob_ids(self) -> dict[str, str | None]:
        """None for a link or a submodule."""
        if self.repository.is_bare:
            entries = list(list_tree(self.repository, "HEAD"))
        else:
            rows = [row.partition(b"\t") for row in self._git("ls-files", "-z", "--stage").split(b"\0")[:-1]]
            entries = [(path_text(path), about.split()[1].decode(), about[:6].decode()) for about, _, path in rows]
        return {path: blob_id if mode.startswith("100") else None for path, blob_id, mode in entries}

    @cached_property
    def files(self) -> frozenset[str]:
        return frozenset({*self._blob_ids, *self.untracked} - self.old_edit_of.keys() | self.edit_of.keys())

    @cached_property
    def old_files(self) -> frozenset[str]:
        return frozenset(self.files - self.edit_of.keys() | self.old_edit_of.keys())

    @cached_property
    def moves(self) -> dict[str, str]:
        """The earlier path of each moved file. A new file is taken for a deleted one of the same name."""
        deleted = {posixpath.basename(path): path for path, edit in self.old_edit_of.items() if not edit.path}
        found = {path: edit.old_path or deleted.get(posixpath.basename(path)) for path, edit in self.edit_of.items()}
        return {path: old for path, old in found.items() if old and old != path}

    def role_of(self, path: str) -> str:
        if path not in self._role_of:
            self._role_of[path] = "changelog" if tells_of_past(path) else self._roles.of(path)
        return self._role_of[path]

    def is_example(self, path: str) -> bool:
        return is_example(path, self.role_of(path))

    def language(self, path: str, *, old: bool = False) -> Language:
        if (key := (path, old)) not in self._languages:
            named = language_of(path)
            self._languages[key] = dialect_of(named, self.text(path, old=old)) if may_be_code(path) else named
        return self._languages[key]

    def manifests(self, family: str) -> list[str]:
        """The texts of the files that declare the family's packages and what they depend on."""
        paths = [path for path in self.files if language_of(path).package and language_of(path).family == family]
        self.load(paths)
        return [self.text(path) for path in paths]

    def in_family(self, paths: Iterable[str], family: str) -> list[str]:
        paths = list(paths)
        hosts = {name for name, dialects in DIALECTS.items() if any(one.family == family for one in dialects)}
        unclear = {path for path in paths if language_of(path).name in hosts and may_be_code(path)}
        self.load(unclear)
        return [path for path in paths if (self.language if path in unclear else language_of)(path).family == family]

    def old_path(self, path: str) -> str:
        return self.moves.get(path, path)

    def is_added(self, path: str, line: int) -> bool:
        return path in self.edit_of and line in self.edit_of[path].added

    def load(self, paths: Iterable[str]) -> None:
        """Read several files at once, which from the index saves starting git for each."""
        for path, content in self.contents([path for path in paths if path not in self._lines]).items():
            self._lines[path] = (file_text(content) or "").replace("\r\n", "\n").split("\n")

    def contents(self, paths: Collection[str]) -> dict[str, bytes]:
        """Empty for a file that is absent or too large."""
        if self.is_on_disk:
            return {path: working_content(self.repository, path, _LARGEST_FILE) or b"" for path in paths}
        ids = {path: blob_id for path in paths if (blob_id := self._blob_ids.get(path))}
        blobs = dict(self.repository.blobs(ids.values(), _LARGEST_FILE)) if ids else {}
        return {path: blobs.get(ids.get(path, "")) or b"" for path in paths}

    def has_blob(self, path: str, blob_id: str) -> bool:
        return path not in self.old_edit_of and self._blob_ids.get(path) == blob_id

    def lines(self, path: str) -> list[str]:
        self.load([path])
        return self._lines[path]

    def line(self, path: str, number: int) -> str:
        return "".join(self.lines(path)[number - 1 : number])

    def source(self, path: str, *, old: bool = False) -> "Source":
        """A file for the parser; with `old`, as it was under that path."""
        from coupdate.ranking.broken.mentions import Source

        edit = self.old_edit_of.get(path) if old else None
        if (key := (path, bool(edit))) not in self._sources:
            self._sources[key] = Source(path, self.text(path, old=old), self.role_of(path))
        return self._sources[key]

    def text(self, path: str, *, old: bool = False) -> str:
        edit = self.old_edit_of.get(path) if old else None
        return "\n".join(edit.undone(self.lines(edit.path) if edit.path else []) if edit else self.lines(path))

    def mentions(self, name: str, paths: Iterable[str] | None = None) -> list["Mention"]:
        """Each occurrence of a name in these files, or in all."""
        paths = list(self.hits(name) if paths is None else paths)
        self.load(paths)
        return [mention for path in paths for mention in self.source(path).mentions(name)]

    def added_mentions(self, name: str) -> Iterator["Mention"]:
        """Each occurrence of a name on the change's added lines."""
        for path, lines in self.hits(name).items():
            for line in (line for line in lines if self.is_added(path, line)):
                yield from self.source(path).on_line(name, line)

    def hits(self, word: str) -> Hits:
        """Where a word stands, except in a changelog, which tells of the past, and in our settings' quotes."""
        self.search([word])
        return self._hits[word]

    def search(self, words: Iterable[str]) -> None:
        """Look for several words in one pass. In a language that ignores case, so does the search."""
        wanted = sorted({*words} - self._hits.keys())
        if not wanted:
            return
        any_case = any(language_of(path).ignores_case for path in self.old_edit_of)
        found: dict[str, dict[str, dict[int, None]]] = defaultdict(lambda: defaultdict(dict))
        for path, line, word in (*self._grep(wanted, any_case), *self._untracked_hits(wanted)):
            if self.role_of(path) != "changelog" and path != FILE_NAME:
                found[word.lower() if any_case else word][path][line] = None
        for word in wanted:
            places = found[word.lower() if any_case else word]
            self._hits[word] = {path: list(lines) for path, lines in places.items()}

    def _grep(self, words: Sequence[str], any_case: bool) -> Iterator[tuple[str, int, str]]:
        where = ["HEAD"] if self.repository.is_bare else ["--cached"] * self.pending.staged
        options = ["grep", "-I", "-n", "-o", "-z", "--no-column", "--no-color", "--no-recurse-submodules"]
        options += ["-i"] * any_case
        for start in range(0, len(words), _WORDS_AT_ONCE):
            some = words[start : start + _WORDS_AT_ONCE]
            try:
                output = self._git(*options, "-P", "-e", rf"(?<!\w)(?:{'|'.join(some)})(?!\w)", *where, "--")
            except GitError:  # a git without Perl's patterns has a slower way
                output = self._git(*options, "-F", "-w", *(f"-e{word}" for word in some), *where, "--")
            fields = output.split(b"\0")
            path = fields[0]
            for line, rest in zip(fields[1::2], fields[2::2], strict=True):
                word, _, following = rest.partition(b"\n")
                name = path_text(path.removeprefix(b"HEAD:") if self.repository.is_bare else path)
                yield name, int(line), word.decode(errors="replace")
                path = following

    def _untracked_hits(self, words: Sequence[str]) -> Iterator[tuple[str, int, str]]:
        """Those that are too many to be part of the change may still define a name, if they are source."""
        wanted = set(words)
        paths = [path for path in self.untracked if path in self.edit_of or language_of(path).is_source]
        for path in paths[:_MOST_UNTRACKED]:
            for number, line in enumerate(self.lines(path), 1):
                yield from ((path, number, word) for word in wanted.intersection(WORD.findall(line)))

    def _made_by_build(self, edits: Sequence[FileEdit]) -> set[str]:
        """The files that the change stops tracking and tells git to ignore. They will still be there."""
        if self.repository.is_bare or not any((edit.path or "").endswith(".gitignore") for edit in edits):
            return set()
        deleted = [process.quote(os.fsencode(f"./{edit.old_path}")) for edit in edits if not edit.path]
        with suppress(GitError):  # its way to say that none is ignored
            listed = self.repository.git("check-ignore", "--no-index", "--stdin", lines=deleted)
            return {process.unquote(path).removeprefix("./") for path in listed.split("\n")}
        return set()

    def _git(self, *args: str) -> bytes:
        try:
            return process.run(self.repository.root, *args, environment=self.pending.environment)
        except GitError as error:
            if str(error) == "git grep: ":  # it fails without a word when nothing matches
                return b""
            raise
