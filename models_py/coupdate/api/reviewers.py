"""Who should review a change."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from coupdate.api.asking import Explored, exploring
from coupdate.api.codebase import Codebase
from coupdate.git import Repository
from coupdate.ranking.answering.change import Change, read_change
from coupdate.ranking.answering.question import Question
from coupdate.ranking.reviewers import spots
from coupdate.ranking.reviewers.authorship import authors_of
from coupdate.ranking.reviewers.evidence import Evidence, gather
from coupdate.ranking.reviewers.scoring import COLUMNS, Authors, rank
from coupdate.reports.report import Report
from coupdate.sources.git.history import commit_time

_SUGGESTED = 10  # files, and places


def reviewers(
    codebase: Codebase, files: Sequence[str | Path], *, staged: bool, base: str | None, without: Sequence[str], top: int
) -> Report:
    found = evidence_for(codebase, [files] if isinstance(files, str | Path) else files, staged=staged, base=base)
    if found is None:
        return Report.empty(COLUMNS, "Nothing has changed. Name files, or the --base that the change starts from.")
    evidence, written = found
    without = [without] if isinstance(without, str) else without
    authors, notes = Authors.of([*written, *without]), [*evidence.notes]
    if unknown := [name for name in without if not Authors.of([name]).among(evidence)]:
        notes.append(f"No author has the name or address {', '.join(unknown)}.")
    if own := Authors.of(written).among(evidence):
        notes.append(f"Left out, for making the change: {', '.join(own)}.")
    if rows := rank(evidence, authors):
        return Report(COLUMNS, rows[:top], notes=notes)
    why = "Nobody else has worked on these files, or on those that go with them."
    return Report(COLUMNS, [], why, [*notes, why])


def evidence_for(
    codebase: Codebase, files: Sequence[str | Path], *, staged: bool, base: str | None
) -> tuple[Evidence, list[str]] | None:
    """With the change's own authors. None if there is no change."""
    change: Change | None = None
    repository: Repository | None = None
    if staged or base is not None or not files:
        repository = codebase.checkout()
        change = read_change(repository, staged=staged, base=base)
        if not (files or change.question.given or change.whole_since):
            return None
        if change.whole_since:  # too large to suggest anything for
            change = replace(change, start=change.whole_since, question=Question())
    with exploring(codebase, repository, change, files, _SUGGESTED) as explored:
        here, question = explored.workspace.here, explored.question
        starts = _starts(explored, change)
        old_paths = {edit.path: edit.old_path for edit in question.edits}
        asked = [*spots.edited(question), *spots.named(explored.named), *spots.suggested(explored.answer, old_paths)]
        later = [
            commit_id
            for one, start in starts.items()
            if (held := explored.heads.get(one.name)) and held != start
            for commit_id in one.git("rev-list", "--ignore-missing", held, f"^{start}", "--").split()
        ]
        times = (one.git("rev-list", "-1", "--timestamp", start, "--").split()[0] for one, start in starts.items())
        evidence = gather(explored.con, asked, starts, later, max(map(commit_time, times), default=None))
    evidence.notes[:0] = explored.notes
    asker = repository or here
    return evidence, authors_of(asker, change) if asker else []


def _starts(explored: Explored, change: Change | None) -> dict[Repository, str]:
    """The commit of each repository whose lines the change finds."""
    here = explored.workspace.here
    starts = {
        one: change.start if change and here and one.name == here.name else one.resolve("HEAD")
        for one in explored.workspace.repositories
    }
    return {one: start for one, start in starts.items() if start}
