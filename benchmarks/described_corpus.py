"""Descriptions of past changes with the lines that each changed, and a warehouse from before each group of them.

A description is the issue that a commit cites. In a project without an export it is the commit's message, followed by
the lines that the commit added to a test, which stand in for a reporter's code sample.
"""

import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from coupdate import Codebase
from coupdate.git import Repository
from coupdate.pipeline.request import Request
from coupdate.ranking.answering.answer import Answerer
from coupdate.ranking.described.study import Studies, Study
from coupdate.ranking.places.past import KnownFiles, Past
from coupdate.ranking.places.pointers import Read
from coupdate.ranking.places.texts import MAX_BYTES, Text, Texts
from coupdate.warehouse.record import Stage
from ranker_corpus import OTHERS, REFERENCE

HISTORIES = REFERENCE | OTHERS
# The latest so many descriptions, and how many of them share a warehouse.
SIZES = {"jackrabbit": (900, 150), "jquery": (600, 100), "alloy": (240, 80), "werkzeug": (300, 100)}
SIZES |= {"flask": (160, 80), "redis": (160, 80), "tokio": (160, 80), "caddy": (160, 80), "gson": (160, 80)}

_MOST_FILES = 10
_SAMPLE_LINES = 25
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_TEST = re.compile(r"(^|/)tests?/|_test\.go$")
_TRAILER = re.compile(r"^(?:[\w-]+-by|Closes|Fixes|Refs):? .*\n?", re.MULTILINE | re.IGNORECASE)
_CITED = """
select any_value(title || chr(10) || coalesce(body, '')), list(update_id order by update_seq)
from stg_issues join py_update_issues using (issue_key) join py_updates using (update_seq)
group by issue_key having count(*) <= 3 and sum(group_size) <= ? order by min(update_seq), issue_key
"""


class Fix(NamedTuple):
    text: str
    lines: dict[str, list[int]]  # by path, the changed lines from 1, in the group's commit


class Group(NamedTuple):
    name: str  # of its warehouse's folder
    clone: str  # the folder of its bare clone
    commit: str
    fixes: list[Fix]


class Patch(NamedTuple):
    base: str  # a commit
    diff: str


class Described(NamedTuple):
    text: str
    patches: list[Patch]


def collect(name: str, clones: Path, data: Path, cache: Path) -> list[Group]:
    """A history's groups, made once. All lie before the revision at which the file ranker's training ends."""
    stored, history = cache / f"{name}.json", HISTORIES[name]
    if not stored.exists():
        repository, (most, size) = bare_copy(clones / name, cache / f"{name}.git"), SIZES[name]
        if history.issues:
            found = _issues(repository, history.revision, data / "linked" / history.issues, cache / name, most)
        else:
            found = _messages(repository, history.revision, most)
        stored.write_bytes(msgspec.json.encode([*grouped(name, repository, found, size, cache)]))
    return msgspec.json.decode(stored.read_bytes(), type=list[Group])


def bare_copy(clone: Path, copy: Path) -> Repository:
    if not copy.exists():
        subprocess.run(["git", "clone", "--quiet", "--bare", "--shared", clone, copy], check=True)
    return Repository(copy.resolve(), True)


def grouped(name: str, repository: Repository, found: Sequence[Described], size: int, cache: Path) -> Iterator[Group]:
    """Each group gets a warehouse of the newest commit that precedes all its changes."""
    growing = cache / f"{name}.growing"
    for number, start in enumerate(range(0, len(found), size)):
        part = found[start : start + size]
        commit = repository.git("merge-base", "--octopus", *(one.patches[0].base for one in part)).strip()
        repository.git("update-ref", "--no-deref", "HEAD", commit)
        Codebase(repository.root, warehouse=growing).refresh(Request(stage=Stage.INDEXED))
        shutil.copytree(growing, cache / f"{name}{number}", dirs_exist_ok=True)
        paths = set(repository.git("ls-tree", "-rz", "--name-only", commit).split("\0"))
        fixes = [Fix(one.text, _changed(repository, commit, paths, one.patches)) for one in part]
        yield Group(f"{name}{number}", repository.root.name, commit, fixes)
    shutil.rmtree(growing)


def studied(groups: Sequence[Group], cache: Path) -> Iterator[tuple[Fix, Study]]:
    for group in groups:
        with opened(group, cache) as (answerer, read):
            yield from zip(group.fixes, Studies(answerer, [fix.text for fix in group.fixes]).each(read), strict=True)


@contextmanager
def opened(group: Group, cache: Path) -> Iterator[tuple[Answerer, Read]]:
    """The group's warehouse, and a reader of its files that asks git for each only once."""
    repository = Repository(cache / group.clone, True)
    listed = repository.git("ls-tree", "-rz", group.commit).split("\0")[:-1]
    ids = {entry.partition("\t")[2]: entry.split()[2] for entry in listed if entry.startswith("100")}
    blobs: dict[str, bytes | None] = {}
    with Codebase(repository.root, warehouse=cache / group.name).warehouse.read(small=True) as con:
        answerer, past, texts = Answerer(con), Past.read(con), Texts()
        known = KnownFiles(con, answerer.as_of).of({path: path for path in ids})

        def read(paths: list[str]) -> dict[str, Text]:
            paths = [path for path in paths if path in ids]  # no link and no submodule
            if unread := {ids[path] for path in paths} - blobs.keys():
                blobs.update(repository.blobs(unread, MAX_BYTES))
            return {path: text for path in paths if (text := texts.get(path, blobs[ids[path]], past, known[path]))}

        yield answerer, read


def _issues(repository: Repository, revision: str, export: Path, scratch: Path, most: int) -> list[Described]:
    codebase = Codebase(repository.root, warehouse=scratch)
    models = ["py_update_issues", "py_updates"]
    codebase.refresh(Request(stage=Stage.PARTIAL, models=models, issues=[export], revision=revision))
    with codebase.warehouse.read() as con:
        cited = con.execute(_CITED, [_MOST_FILES]).fetchall()[-most:]
    shutil.rmtree(scratch)
    return [Described(text, [_patch(repository, commit) for commit in commits]) for text, commits in cited]


def _messages(repository: Repository, revision: str, most: int) -> list[Described]:
    found = []
    for record in repository.git(
        "log", "--no-merges", "--name-only", "--format=%x01%H%x00%B%x00", "-4000", revision
    ).split("\x01")[1:]:
        commit, message, names = record.split("\0")
        paths, message = names.split(), _TRAILER.sub("", message).strip()
        tests = [path for path in paths if _TEST.search(path)]
        if len(tests) < len(paths) <= _MOST_FILES and (tests or len(message) > 300) and "bump" not in message.lower():
            patch = _patch(repository, commit)
            diffs = (diff for path, diff in _by_file(patch.diff) if path in tests)
            sample = [line[1:] for diff in diffs for line in diff.split("\n") if line.startswith("+")]
            sample = [line for line in sample if "test" not in line.lower()][:_SAMPLE_LINES]
            if len(sample) > 2 or len(message) > 300:
                found.append(Described("\n".join([message, *(["```", *sample, "```"] if sample else [])]), [patch]))
        if len(found) == most:
            break
    return found[::-1]


def _patch(repository: Repository, commit: str) -> Patch:
    return Patch(f"{commit}^", repository.git("diff-tree", "-p", "-U0", "--no-renames", f"{commit}^", commit))


def _by_file(diff: str) -> list[tuple[str, str]]:
    """Each file that existed before, with its hunks."""
    parts = (re.search(r"^--- a/(.+?)\t?\n.*\n((?s:.*))", part, re.MULTILINE) for part in diff.split("\ndiff --git "))
    return [(part[1], part[2]) for part in parts if part]


def _changed(repository: Repository, commit: str, paths: set[str], patches: list[Patch]) -> dict[str, list[int]]:
    """A file that the commit lacks has no lines."""
    found: dict[str, list[int]] = defaultdict(list)
    for base, diff in patches:
        for path, hunks in _by_file(diff):
            back = repository.git("diff-tree", "-p", "-U0", base, commit, "--", path) if path in paths else None
            found[path] += [] if back is None else [_moved(line, back) for line in _old_lines(hunks)]
    return {path: sorted(set(lines)) for path, lines in found.items()}


def _old_lines(hunks: str) -> Iterator[int]:
    """The lines that are removed, and those after which some are added."""
    at = 0
    for line in hunks.split("\n"):
        if header := _HUNK.match(line):
            at = int(header[1]) - (header[2] != "0")
        at += line.startswith((" ", "-"))
        if line.startswith(("+", "-")):
            yield max(at, 1)


def _moved(line: int, diff: str) -> int:
    """Where a line stands after a diff without context."""
    shift = 0
    for old_at, old_size, new_at, new_size in _HUNK.findall(diff):
        removed, added = int(old_size or 1), int(new_size or 1)
        if line < int(old_at) + (not removed):
            break
        if line < int(old_at) + removed:
            return max(int(new_at) + min(line - int(old_at), max(added - 1, 0)), 1)
        shift += added - removed
    return line + shift
