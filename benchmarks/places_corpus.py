"""Half-done changes from real histories, with the file ranker's answer to each, cached on disk.

A *site* is a run of edits at most 20 lines apart in a file that already exists. Some sites are given, and the others
are wanted. New, deleted and binary files are always given.
"""

import pickle
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from coupdate import Codebase
from coupdate.api.session import Session
from coupdate.git import Repositories, Repository
from coupdate.git.process import quote
from coupdate.pipeline.request import Request
from coupdate.ranking.answering.question import Question
from coupdate.ranking.places.past import KnownFile, Past, known_files
from coupdate.sources.diffs import git_header
from coupdate.sources.text import file_text
from coupdate.warehouse.record import Stage
from ranker_corpus import OTHERS, REFERENCE

# Each stops before the first commit on which anything is scored. The file ranker has not seen the last two.
REVISIONS = {name: history.revision for name, history in REFERENCE.items()} | {
    "flask": "905e5c23e8c5f6362b38ec1b5526fe999f491229",
    "werkzeug": OTHERS["werkzeug"].revision,
    "express": "a3714473",
    "sinatra": "cb22afd7",
}
# These only add questions with a diff. A name's first word is its clone, and the last three end where those above begin.
MORE = {
    "curl": OTHERS["curl"].revision,
    "jquery": OTHERS["jquery"].revision,
    "tokio-earlier": "2cd4f4ab46",
    "redis-earlier": "e8771efda9",
    "caddy-earlier": "f2a7e7c966",
}
CHANGES = 480
NEAR = 10  # a place within so many lines of a site has found it
_BUILT_EVERY = 60  # changes; a user's warehouse lags too
_ASKED_AT_ONCE = 15
_CHORE = re.compile(r"\[bot\]|\bbump|\(deps|\t(release|v?\d+\.\d+|start version|prepare)", re.IGNORECASE)
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class Run(NamedTuple):
    start: int  # how many lines of the old file come before it
    removed: int
    added: list[str]


class Site(NamedTuple):
    path: str
    runs: list[Run]


@dataclass
class Case:
    task: str  # locate, part, short, whole, line or file
    question: Question
    texts: dict[str, str | None]  # the files that differ from the commit before
    wanted: list[tuple[str, int, int]]  # path, first and last line, in those texts
    spots: list[tuple[str, int]] = field(default_factory=list)
    files: list[tuple[str, float, float]] = field(default_factory=list)  # path, probability, alarm


@dataclass
class Stretch:
    """The changes after one build, each as its parent commit and its cases."""

    past: Past
    files: dict[str, KnownFile]
    changes: list[tuple[str, list[Case]]]


class _Change(NamedTuple):
    commit: str
    parent: str
    subject: str
    blobs: dict[str, tuple[str, str]]


def clone_of(name: str) -> str:
    return name.partition("-")[0]


def collect(name: str, clones: Path, cache: Path) -> None:
    stored, copy = cache / f"{name}.cases", cache / f"{name}.git"
    if stored.exists():
        return
    if not copy.exists():
        subprocess.run(["git", "clone", "--quiet", "--bare", "--shared", clones / clone_of(name), copy], check=True)
    repository, found = Repository(copy, True), []
    changes = list(_changes(repository, (REVISIONS | MORE)[name]))[-CHANGES:]
    shutil.rmtree(cache / name, ignore_errors=True)
    for start in range(0, len(changes), _BUILT_EVERY):
        repository.git("update-ref", "--no-deref", "HEAD", changes[start].parent)
        codebase = Codebase(copy, warehouse=cache / name)
        codebase.refresh(Request(stage=Stage.INDEXED))
        session = Session(codebase.warehouse, small=True)
        later = changes[start : start + _BUILT_EVERY]
        made = [(one.parent, _cases(repository, one, only_diffs=name in MORE)) for one in later]
        paths = repository.git("ls-tree", "-rz", "--name-only", "HEAD").split("\0")
        stretch = Stretch(Past.read(session.con), known_files(session.con, session.answerer.as_of, paths), made)
        for at in range(0, len(later), _ASKED_AT_ONCE):
            changed = session.present.drift(repository).changes(later[at].parent, {})
            session.present.show(Repositories([repository]), changed)
            _rank_files(session, [case for _, cases in stretch.changes[at : at + _ASKED_AT_ONCE] for case in cases])
        session.close()
        found.append(stretch)
    stored.write_bytes(pickle.dumps(found))


def stretches(name: str, cache: Path) -> list[Stretch]:
    found: list[Stretch] = pickle.loads((cache / f"{name}.cases").read_bytes())
    return found


def _rank_files(session: Session, cases: list[Case]) -> None:
    if cases:
        ranking = session.answerer.rank([case.question for case in cases], 100)
        for row, number in enumerate(ranking.features.question_id):
            cases[number].files.append((ranking.paths[row], float(ranking.probability[row]), float(ranking.alarm[row])))


def _changes(repository: Repository, revision: str) -> Iterator[_Change]:
    options = ("--first-parent", "-m", "--reverse", "--raw", "-z", "--no-abbrev", "--no-renames", f"-{3 * CHANGES}")
    for record in repository.git("log", *options, "--format=%x01%H %P%x00%an%x00%s%x00%b", revision).split("\x01")[1:]:
        ids, author, subject, body, *fields = record.split("\0")
        if subject.startswith("Merge pull request") and body.strip():
            subject = body.strip().splitlines()[0]
        blobs = {
            path: (meta.split()[2], meta.split()[3]) for meta, path in zip(fields[::2], fields[1::2], strict=False)
        }
        if len(ids.split()) > 1 and 0 < len(blobs) <= 20 and not _CHORE.search(f"{author}\t{subject}"):
            yield _Change(ids.split()[0], ids.split()[1], subject, blobs)


def _cases(repository: Repository, change: _Change, *, only_diffs: bool) -> list[Case]:
    contents = dict(repository.blobs({blob for pair in change.blobs.values() for blob in pair}, 1_000_000))
    texts = {blob: None if content is None else file_text(content) for blob, content in contents.items()}
    before = {path: texts[old] for path, (old, _) in change.blobs.items()}
    sites: list[Site] = []
    whole = {}
    for path, (old, new) in change.blobs.items():
        if texts[old] is not None and (text := texts[new]) is not None and old != new:
            sites += _sites(path, repository.git("diff", "-U0", old, new), text.split("\n"))
        else:
            whole[path] = texts[new]
    chance = random.Random(change.commit)
    chance.shuffle(sites)

    def case(task: str, given: int) -> Case:
        now = whole | {site.path: _applied(before[site.path], site.path, sites[:given]) for site in sites[:given]}
        diff = "".join(_diff(path, before[path], text) for path, text in sorted(now.items()))
        return Case(task, Question(diff=diff), now, [_lines(site, sites[:given]) for site in sites[given:]])

    cases = [case("whole", len(sites))]
    if sites and not only_diffs:
        cases.append(Case("locate", Question(about=change.subject), {}, [_lines(site, []) for site in sites]))
    if len(sites) > (0 if whole else 1):
        cases += [case("part", chance.randint(0 if whole else 1, len(sites) - 1)), case("short", len(sites) - 1)]
    if len(sites) > 1 and only_diffs:
        sites.reverse()
        cases.append(case("short", len(sites) - 1))
        cases += [case("part", chance.randint(1, len(sites) - 2))] if len(sites) > 2 else []
    elif len(sites) > 1:
        (path, line, _), *others = (_lines(site, []) for site in sites)
        if chance.random() < 0.6:
            cases.append(Case("line", Question([path]), {}, others, [(path, line)]))
        elif elsewhere := [other for other in others if other[0] != path]:
            cases.append(Case("file", Question([path]), {}, elsewhere))
    return cases


def _sites(path: str, diff: str, lines: list[str]) -> list[Site]:
    sites: list[Site] = []
    for old_at, old_size, new_at, new_size in _HUNK.findall(diff):
        removed, added = int(old_size or 1), int(new_size or 1)
        start, to = int(old_at) - bool(removed), int(new_at) - bool(added)
        if not sites or start - sites[-1].runs[-1].start - sites[-1].runs[-1].removed > 2 * NEAR:
            sites.append(Site(path, []))
        sites[-1].runs.append(Run(start, removed, lines[to : to + added]))
    return sites


def _runs(path: str, sites: list[Site]) -> list[Run]:
    return sorted(run for site in sites if site.path == path for run in site.runs)


def _applied(text: str | None, path: str, sites: list[Site]) -> str:
    lines = (text or "").split("\n")
    for run in reversed(_runs(path, sites)):
        lines[run.start : run.start + run.removed] = run.added
    return "\n".join(lines)


def _lines(site: Site, given: list[Site]) -> tuple[str, int, int]:
    first, last = site.runs[0], site.runs[-1]
    shift = sum(len(run.added) - run.removed for run in _runs(site.path, given) if run.start < first.start)
    return site.path, first.start + shift + 1, last.start + last.removed + shift


def _diff(path: str, old: str | None, new: str | None) -> str:
    state = "new file mode 100644\n" * (old is None) or "deleted file mode 100644\n" * (new is None)
    before, after = (text.removesuffix("\n").split("\n") if text else [] for text in (old, new))
    lines = unified_diff(before, after, quote(f"a/{path}".encode()), quote(f"b/{path}".encode()), lineterm="")
    return git_header(path.encode()) + state + "".join(f"{line}\n" for line in lines)
