"""Takes real changes apart into half-done ones, on which the line model is trained and measured.

A *site* is a run of edits at most 20 lines apart in a file that already exists. Some sites are given, and the others
are wanted. New, deleted and binary files are always given.
"""

import random
import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from typing import NamedTuple

from coupdate.git import Repository
from coupdate.git.process import quote
from coupdate.ranking.answering.question import Question
from coupdate.ranking.places.lines import NEAR
from coupdate.sources.diffs import git_header
from coupdate.sources.text import file_text

TOP = 20
_CHORE = re.compile(r"\[bot\]|\bbump|\(deps|\t(release|v?\d+\.\d+|start version|prepare)", re.IGNORECASE)
_PLAIN_DIFF = ("-U0", "--inter-hunk-context=0", "--no-color", "--no-ext-diff", "--no-textconv")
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


class PastChange(NamedTuple):
    commit: str
    parent: str
    subject: str
    blobs: dict[str, tuple[str, str]]


def latest_changes(repository: Repository, revision: str, count: int) -> list[PastChange]:
    """Oldest first. A merge is one change. Those of bots, releases and over 20 files are passed over."""
    return list(_changes(repository, revision, 3 * count))[-count:]


def _changes(repository: Repository, revision: str, most: int) -> Iterator[PastChange]:
    options = ("--first-parent", "-m", "--reverse", "--raw", "-z", "--no-abbrev", "--no-renames", f"-{most}")
    log = repository.git("log", *options, "--no-ext-diff", "--format=%x01%H %P%x00%an%x00%s%x00%b", revision, "--")
    for record in log.split("\x01")[1:]:
        if record.count("\0") < 3:  # a message held the mark
            continue
        ids, author, subject, body, *fields = record.split("\0")
        if subject.startswith("Merge pull request") and body.strip():
            subject = body.strip().splitlines()[0]
        blobs = {
            path: (meta.split()[2], meta.split()[3]) for meta, path in zip(fields[::2], fields[1::2], strict=False)
        }
        if len(ids.split()) > 1 and 0 < len(blobs) <= 20 and not _CHORE.search(f"{author}\t{subject}"):
            yield PastChange(ids.split()[0], ids.split()[1], subject, blobs)


def cases_of(repository: Repository, change: PastChange, *, only_diffs: bool = False) -> list[Case]:
    contents = dict(repository.blobs({blob for pair in change.blobs.values() for blob in pair}, 1_000_000))
    texts = {blob: None if content is None else file_text(content) for blob, content in contents.items()}
    before = {path: texts[old] for path, (old, _) in change.blobs.items()}
    sites: list[Site] = []
    whole = {}
    for path, (old, new) in change.blobs.items():
        if texts[old] is not None and (text := texts[new]) is not None and old != new:
            sites += _sites(path, repository.git("diff", *_PLAIN_DIFF, old, new), text.split("\n"))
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


def average_precision(found: Sequence[Hashable], wanted: set[Hashable]) -> float:
    left, total = set(wanted), 0.0
    for rank, one in enumerate(found[:TOP], 1):
        if one in left:
            left.remove(one)
            total += (len(wanted) - len(left)) / rank
    return total / min(len(wanted), TOP)
