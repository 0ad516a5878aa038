"""Results twice over: whole as data for a program, and in few words for a model."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from coupdate.rows import cell_text

if TYPE_CHECKING:
    from coupdate.api.types import Answer, History, Place, Report, Suggestion

_MOST_REASONS = 2
_LONGEST_TEXT = 160  # characters of a line of code, a subject or a title


class Reply(NamedTuple):
    lines: list[str]
    data: dict[str, Any]


def suggested(answer: Answer) -> Reply:
    return _answer(answer, "There is no other file to suggest.")


def checked(answer: Answer, top: int) -> Reply:
    """The answer may hold more than `top`, which shows that some are left out."""
    more = ["There are more warnings: raise `top`."] * (max(len(answer.suggestions), len(answer.places)) > top)
    shown = replace(answer, suggestions=answer.suggestions[:top], places=answer.places[:top])
    return _answer(replace(shown, notes=[*answer.notes, *more]), "Nothing seems forgotten.")


def _answer(answer: Answer, if_empty: str) -> Reply:
    data = msgspec.to_builtins(answer)
    if not answer.repositories:
        del data["repositories"]
    answer = answer.to_open()
    broken = [place for place in answer.places if place.level == "broken"]
    told = {(place.path, place.level) for place in broken}
    lines = [*map(_line, broken)]
    lines += [_entry(one, one.path) for one in answer.suggestions if (one.path, one.level) not in told]
    lines += [_line(place) for place in answer.places if place.level != "broken"]
    if not answer.checked:
        lines.insert(0, "The change was not read in full.")
    return Reply([*(lines or [if_empty]), *answer.notes], data)


def _line(place: Place) -> str:
    around = f" in {place.symbol}" if place.symbol else ""
    return _entry(place, f"{place.path}:{place.line}{around} `{_cut(place.text.strip())}`")


def _entry(one: Suggestion | Place, name: str) -> str:
    warning = f" !{one.level or ''}" if one.warn else ""
    return f"{one.probability:.0%}{warning} {name}: {'; '.join(one.reasons[:_MOST_REASONS])}".removesuffix(": ")


def history(found: History, top: int, *, is_shared: bool) -> Reply:
    counts: Counter[str] = Counter()
    for period in found.periods:
        counts[period["changed"]] += period["updates"]
    totals = {"together": counts["both"], "path_alone": counts["suggested"], "files_alone": counts["given"]}
    summary = "Commits together: {together}. Only `path`: {path_alone}. Only `files`: {files_alone}."
    lines = [(summary if is_shared else "Commits: {path_alone}.").format(**totals)]
    commits = [
        {
            "id": update["short_id"],
            "date": cell_text(update["updated_at"])[:10],
            "author": _cut(update["author"]),
            "subject": _cut(update["subject"]),
            "files": update["group_size"],
            "with": update["changed_with"],
        }
        for update in found.updates[:top]
    ]
    issues = [{"id": one["id"], "title": _cut(one["title"]), "type": one["type"]} for one in found.issues[:top]]
    lines += ["{id} {date} {author}: {subject} (files: {files})".format(**commit) for commit in commits]
    lines += ["Issue {id}: {title}".format(**issue) for issue in issues]
    notes = [f"The repository has no file {path}." for path in found.unknown[:top]]
    return Reply([*lines, *notes], {**totals, "commits": commits, "issues": issues, "notes": notes})


def reviewers(found: Report) -> Reply:
    lines = [
        f"{row['score']:.0%} {_cut(row['reviewer'])} <{_cut(row['email'])}>, last commit {row['last_commit']}: "
        + "; ".join(row["reasons"][:_MOST_REASONS])
        for row in found.rows
    ]
    return Reply([*lines, *found.notes], msgspec.to_builtins({"reviewers": found.rows, "notes": list(found.notes)}))


def table(result: Report) -> Reply:
    rows = [list(row.values()) for row in result.rows]
    lines = [" | ".join(map(_short_cell, row)) for row in (result.columns, *rows)]
    data = {"columns": list(result.columns), "rows": rows, "notes": list(result.notes)}
    return Reply([*lines, *["There are no rows."] * (not rows), *result.notes], data)


def _short_cell(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) and abs(value) < 1e5 else cell_text(value)


def _cut(text: str | None) -> str:
    return f"{text[:_LONGEST_TEXT]}…" if text and len(text) > _LONGEST_TEXT else text or ""
