"""Imports, links and other mentions of a file that the change has moved or deleted."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coupdate.ranking.answering.results import Level
from coupdate.ranking.broken import scopes
from coupdate.ranking.broken.edits import WORD, is_distinctive
from coupdate.ranking.broken.findings import Cause, Finding
from coupdate.ranking.broken.links import Links
from coupdate.ranking.broken.mentions import Mention
from coupdate.ranking.broken.modules import module_name
from coupdate.ranking.broken.roles import PAGES, is_prose
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.parsing.includes import Place
from coupdate.sources.parsing.languages import LANGUAGES, any_of, extensions, language_of
from coupdate.sources.parsing.languages.lines import Markup

_PATH = re.compile(r"[\w@$%*{}~+./-]*\w/?")
_URL = re.compile(r"\w+://\S+")
_LINK = any_of(lambda language: language.markup.link)
_DOTTED = extensions(lambda language: language.rules.names_in_strings)[:1]
_BUILT = {
    made: [file for one in LANGUAGES.values() if one.rules.built_as == made for file in one.files.split()]
    for made in {language.rules.built_as for language in LANGUAGES.values()} - {""}
}
# These list patterns, and one that matches nothing does no harm.
_PATTERN_LISTS = re.compile(r"ignore$|(^|/)(\.gitattributes|\.mailmap|CODEOWNERS)$")


class _Loss(NamedTuple):
    """A path that was there, and is not."""

    path: str
    moved_to: str | None
    sample: str | None = None  # for a folder, one of its files under its path now

    def finding(self, path: str, line: int, level: Level, verb: str) -> Finding:
        fate = f"moves to {self.moved_to}" if self.moved_to else "takes away" if self.path.endswith("/") else "deletes"
        cause = Cause(self.moved_to or self.sample or self.path, 1)
        return Finding(
            path, line, level, "removed_path", self.path, f"{verb} {self.path}, which this change {fate}", cause
        )


def removed_paths(links: Links) -> Iterator[Finding]:
    tree = links.tree
    moved_to = {old: path for path, old in tree.moves.items()}
    losses = {path: _Loss(path, moved_to.get(path)) for path in tree.old_edit_of.keys() - tree.edit_of.keys()}
    folders = {
        one: _Loss(f"{one}/", None, moved_to.get(path, path)) for path in sorted(losses) for one in _folders([path])
    }
    losses |= {folder: folders[folder] for folder in folders.keys() - _folders(tree.files)}
    words = {word for path in losses for word in _words(path)}
    tree.search(words)
    lines: dict[tuple[str, int], set[str]] = {}
    for word in sorted(words):
        for path, numbers in tree.hits(word).items():
            for number in numbers:
                lines.setdefault((path, number), set()).add(word)
    tree.load({path for path, _ in lines} | tree.moves.keys())
    for (path, number), found in lines.items():
        if not _PATTERN_LISTS.search(path):
            yield from _imports_of_lost(links, losses, path, number, found)
            yield from _mentions_of_lost(links, losses, path, number)
    for path, old_path in tree.moves.items():
        yield from _from_moved(links, path, old_path)


def _folders(paths: Iterable[str]) -> set[str]:
    return {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}


def _words(path: str) -> set[str]:
    """Whatever refers to the file has one of these."""
    names = posixpath.basename(path.rstrip("/")).lstrip(".").partition(".")[0], module_name(path)
    return {max(words, key=len) for name in names if (words := re.findall(r"\w+", name))}


def _cut_imports(links: Links, mention: Mention) -> Iterator[tuple[str, list[Place]]]:
    """The files that an import led to, where it now leads nowhere."""
    for _, places in mention.imports:
        before = links.before.resolve(links.tree.old_path(mention.path), places)
        after = links.after.resolve(mention.path, places)
        if not before or (after and places.index(after.place) <= places.index(before.place)):
            continue
        if after:  # a shorter path is found, whose file may offer the rest as a name
            rest = before.place.target.removeprefix(after.place.target).strip("/").partition("/")[0]
            source = links.tree.source(after.path)
            is_offered = any(scopes.binds(one) and one.line != mention.line for one in source.mentions(rest or "_"))
            is_last = not mention.rules.package_file or places[0] == before.place
            if not rest or after.place.anchor != before.place.anchor:
                continue
            if is_last and (is_offered or scopes.imports_all(source)):
                continue
        yield before.path, places


def _imports_of_lost(
    links: Links, losses: dict[str, _Loss], path: str, line: int, words: set[str]
) -> Iterator[Finding]:
    language = links.tree.language(path)
    shapes, (text,) = language.lines, language.lines.code([links.tree.line(path, line)])
    is_listed = shapes.import_list and re.fullmatch(shapes.import_list, text)
    if not (language.is_source and (is_listed or re.search(shapes.imports, text))):
        return
    for word in words:
        for mention in links.tree.source(path).on_line(word, line):
            for lost, places in _cut_imports(links, mention):
                if lost in losses and word in _words(lost):
                    # An import by a bare name may now mean a library of that name.
                    is_bare = places[0].anchor == "search" and "/" not in places[-1].target
                    is_sure = (
                        not is_bare or losses[lost].moved_to or is_distinctive(word) or mention.rules.imports_are_own
                    )
                    loss = losses.get(posixpath.dirname(lost)) if mention.rules.package_is_folder else None
                    yield (loss or losses[lost]).finding(path, line, "broken" if is_sure else "likely", "still imports")


def _mentions_of_lost(links: Links, losses: dict[str, _Loss], path: str, number: int) -> Iterator[Finding]:
    tree = links.tree
    line = _URL.sub("", tree.line(path, number)[:2000])
    for found in _PATH.finditer(line):
        written, before = found[0], line[: found.start()]
        is_page = is_prose(path) and _names_page(language_of(path).markup, tree.lines(path), number, before)
        if not (is_page or "." in written or "/" in written):
            continue
        spellings = _spellings(tree, path, written, is_page)
        lost = next((losses[one] for one in _meanings(tree.old_path(path), spellings, is_page) if one in losses), None)
        is_exact = bool(lost)
        lost = lost or _ending_in(written, losses, tree)
        if not lost or any(one in tree.files for one in _meanings(path, spellings, is_page)):
            continue
        mentions = [one for word in _words(lost.path) for one in tree.source(path).on_line(word, number)]
        roles = {one.role for one in mentions if not one.statement} & {"string", "comment", "text"}
        is_link = is_page or bool(re.search(_LINK + "$", before))
        is_remark = "comment" in roles or is_prose(path) or bool(re.search(r"(^|\s)(#|//)", before))
        is_bare, stem = written == posixpath.basename(lost.path), written.partition(".")[0]
        is_address = written == f"/{lost.path}" and "/" not in lost.path and before.endswith(("'", '"'))
        if roles and is_link and is_exact:
            yield lost.finding(path, number, "broken", "still refers to")
        elif not roles or tree.is_added(path, number) or (is_bare and is_remark and not is_distinctive(stem)):
            continue
        elif not (is_bare and posixpath.basename(lost.moved_to or "") == written):  # several folders may be searched
            is_needed = not (is_remark or lost.path.endswith("/") or re.search(r"\brm\b|exclude|ignore", line))
            is_sure = is_needed and is_exact and not is_address and (not is_bare or tree.role_of(path) == "build")
            yield lost.finding(path, number, "broken" if is_sure else "likely", "still refers to")


def _ending_in(written: str, losses: dict[str, _Loss], tree: Tree) -> _Loss | None:
    """A template or a resource is named from a folder that the program knows."""
    if "/" not in written or "." not in posixpath.basename(written):
        return None
    lost = next((loss for path, loss in losses.items() if path.endswith(f"/{written}")), None)
    return lost if lost and not any(path.endswith(f"/{written}") for path in tree.files) else None


def _spellings(tree: Tree, path: str, written: str, is_page: bool) -> list[str]:
    """The paths that a word may stand for."""
    stem, extension = posixpath.splitext(written := re.sub(r"^.*[$}][\w{}]*/", "", written))
    if is_page:
        return [written, *(written + ending for ending in PAGES)]
    if extension in _BUILT and tree.role_of(path) == "build":
        return [stem + spelled for ending in _BUILT[extension] for spelled in (ending, ending.upper())]
    if "/" not in written and written.count(".") and not is_prose(path):  # a dotted module or class, as in settings
        parts = written.split(".")
        names = ["/".join(parts[:size]) for size in (len(parts), len(parts) - 1) if size > 1]
        return [written, *(f"{root}{name}{ending}" for name in names for root in ("", "src/") for ending in _DOTTED)]
    return [written] if extension or "/" in written else []


def _meanings(path: str, spellings: list[str], is_page: bool) -> Iterator[str]:
    """A path starts at its own file's folder, or at any above, from where a program may be run."""
    folder = posixpath.dirname(path)
    for spelling in spellings:
        is_relative = spelling.startswith("../") or (is_page and not spelling.startswith("/"))
        for up in range(1 if is_relative or not folder else folder.count("/") + 2):
            yield posixpath.normpath(posixpath.join(folder, *[".."] * up, spelling.lstrip("/")))


def _names_page(markup: Markup, lines: list[str], number: int, before: str) -> bool:
    """Whether what follows is the name of a page."""
    if markup.page and re.search(markup.page, before):
        return True
    if not (markup.page_list and re.fullmatch(r"\s*|.*<", before)):
        return False
    depth = len(lines[number - 1]) - len(lines[number - 1].lstrip())
    for line in reversed(lines[: number - 1]):
        if line.strip() and (len(line) - len(line.lstrip()) < depth or line.startswith("```")):
            return markup.page_list in line
    return False


def _from_moved(links: Links, path: str, old_path: str) -> Iterator[Finding]:
    """What a moved file names from its own folder."""
    tree = links.tree
    if posixpath.dirname(path) == posixpath.dirname(old_path) or tree.role_of(path) == "changelog":
        return
    language = tree.language(path)
    for number, line in enumerate(language.lines.code(tree.lines(path)), 1):
        lost = []
        if is_prose(path):
            written = [found[1] for found in re.finditer(rf"{_LINK}({_PATH.pattern})", _URL.sub("", line))]
            for target in (one for one in written if not one.startswith("/")):
                before, after = (posixpath.normpath(posixpath.join(one, "..", target)) for one in (old_path, path))
                lost += [before] if before in tree.old_files and after not in tree.files else []
        elif language.is_source and re.search(language.lines.imports, line):
            mentions = [
                one
                for word in WORD.findall(line)[::-1]
                for one in tree.source(path).on_line(word, number)
                if one.statement
            ]
            cut = (found for one in mentions[:1] for found in _cut_imports(links, one))
            lost = [target for target, _ in cut if not (language.rules.headers and target in tree.files)]
        for target in lost[:1]:
            reason = f"no longer leads to {target}, since this change moves the file from {old_path}"
            yield Finding(path, number, "broken", "moved_file", target, reason, Cause(path, number))
