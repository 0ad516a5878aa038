"""Makes server paths (`/trunk/...`, `//depot/...`, `$/Project/...`) relative to the code's root."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import partial
from posixpath import commonpath, dirname

from coupdate.sources.logs.folders import ancestors
from coupdate.sources.logs.records import Update, clean_path

Relative = Callable[[str], str | None]  # None for a path outside the root

_MAIN_LINES = {"main", "mainline", "trunk"}
_SUBVERSION_LAYOUT = {"trunk", "branches", "tags"}
# Leading folders that name a place on the server: //depot/project and $/Project.
_SERVER_DEPTH = {"svn": 0, "p4": 2, "tfs": 1}
# A root that leaves files out must be backed by this many known paths, and by this share of them.
_MIN_MATCHES = 3
_MIN_SHARE = 0.1


def under(root: str) -> Relative:
    """Strips one folder, given as the server or the user writes it."""
    return partial(_under, clean_path(root.replace("\\", "/").removeprefix("$")))


def _under(root: str, path: str) -> str | None:
    if not root:
        return path
    return path[len(root) + 1 :] if f"{path}/".startswith(f"{root}/") else None


def find_root(updates: list[Update], log_format: str, known_files: Collection[str]) -> Relative:
    """The system's usual layout, unless another root agrees better with the files already known."""
    changes = [change for update in updates for change in update.changes]
    paths = {change.path for change in changes if not change.is_folder} or {change.path for change in changes}
    trunks = _trunks(paths) if log_format == "svn" else set()
    if trunks:
        # A trunk that moved on the server is still one project.
        projects = {trunk.split("/")[-2] for trunk in trunks if "/" in trunk}
        usual: Relative = partial(_off_trunk, len(projects) > 1)
    else:
        usual = under(_common_root(paths, _SERVER_DEPTH[log_format]))
    kept = {path for path in paths if usual(path) is not None}
    known, candidates = _with_folders(known_files), _with_folders(kept)
    votes: Counter[str] = Counter()
    for path in candidates:
        votes.update(root for root in ("", *ancestors(path)) if _under(root, path) in known)
    for root, matches in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:1]:
        backed = matches >= max(_MIN_MATCHES, _MIN_SHARE * min(len(known), len(candidates)))
        harmless = not trunks and all(_under(root, path) is not None for path in kept)
        if (backed or harmless) and matches > sum(usual(path) in known for path in candidates):
            return under(root)
    return usual


def make_relative(updates: list[Update], relative: Relative) -> list[str]:
    """Rewrites every path, and returns those left out for lying outside the root."""
    outside = []
    for update in updates:
        kept = []
        for change in update.changes:
            path = relative(change.path)
            if path:
                change.path = path
                change.old_path = (change.old_path and relative(change.old_path)) or None
                kept.append(change)
            elif path is None and not change.is_folder:
                outside.append(change.path)
        update.changes = kept
    return outside


def _with_folders(files: Iterable[str]) -> set[str]:
    return {path for file in files for path in (file, *ancestors(file))}


def _common_root(paths: set[str], depth: int) -> str:
    """The folders that all paths share, as far as they name a server location or a branch."""
    folders = {folder for path in paths for folder in ancestors(path)}
    shared = commonpath([dirname(path) for path in paths - folders] or [""]).split("/")
    rest = [folder.lower() for folder in shared[depth:]]
    if rest[:1] and rest[0] in _MAIN_LINES:
        depth += 1
    elif "branches" in rest[:2]:
        depth += rest.index("branches") + 2
    return "/".join(shared[:depth])


def _layout(path: str) -> tuple[list[str], str | None, list[str]]:
    """A path split at its first `trunk`, `branches` or `tags` folder."""
    parts = path.split("/")
    for index, part in enumerate(parts):
        if part in _SUBVERSION_LAYOUT:
            return parts[:index], part, parts[index + 1 :]
    return parts, None, []


def _trunks(paths: set[str]) -> set[str]:
    """Empty when so little lies in a `trunk` that it must be an ordinary folder."""
    layouts = [_layout(path) for path in paths]
    trunks = ["/".join([*project, line]) for project, line, _ in layouts if line == "trunk"]
    elsewhere = sum(line is None for _, line, _ in layouts)
    return set(trunks) if 4 * len(trunks) >= elsewhere else set()


def _off_trunk(keep_project: bool, path: str) -> str | None:
    """Tags repeat the trunk, and a branch's work reaches it in a merge, so both are left out."""
    project, line, rest = _layout(path)
    if line is None:
        return path
    if line != "trunk":
        return None
    return "/".join(project + rest if keep_project else rest)
