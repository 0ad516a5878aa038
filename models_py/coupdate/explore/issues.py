"""Issues with their predicted types."""

from typing import Any, NamedTuple

from coupdate.api import Codebase
from coupdate.errors import CoupdateError
from coupdate.explore.memory import Rows, Source, remembered
from coupdate.explore.passages import Passage, passages

_MOST_MATCHES = 8


class Search(NamedTuple):
    key: str | None  # if the text names one issue
    titles: dict[str, str]  # of that one, or else of the best matches
    note: str


@remembered
def are_loaded(codebase: Codebase) -> bool:
    return bool(codebase.rows("select 1 from stg_issues limit 1"))


@remembered
def search(codebase: Codebase, typed: str) -> Search:
    known = titles(codebase)
    try:
        key = codebase.issues.find(typed)
    except CoupdateError as error:
        found = [key for key, _ in _matches(codebase, typed, None)]
        first = {key: known[key] for key in found[:_MOST_MATCHES]}
        return Search(None, first, f"Choose one ({len(first)} of {len(found):,} matches):" if found else str(error))
    return Search(key, {key: known[key]}, "")


@remembered
def titles(codebase: Codebase) -> dict[str, str]:
    """An id and a title for each issue's key, newest first. The id names its tracker if there are several."""
    rows = codebase.rows(
        """
        select issue_key,
            concat_ws(' · ', if(count(distinct tracker) over () > 1, issue_key, issue_id), left(title, 120)) as title
        from stg_issues order by created_at desc nulls last, issue_key
        """
    )
    return {row["issue_key"]: row["title"] for row in rows}


@remembered
def predictions(codebase: Codebase) -> dict[str, dict[str, Any]]:
    """By key, newest first. An issue's `name` is its id, with its tracker if there are several."""
    newest_first = codebase.issues.classified().sort("created", descending=True, nulls_last=True, maintain_order=True)
    name = "issue_key" if newest_first["tracker"].n_unique() > 1 else "id"
    return {row["issue_key"]: row | {"name": row[name]} for row in newest_first.to_dicts()}


def listed(source: Source, typed: str = "", files: tuple[str, ...] = (), only_bugs: bool = False) -> Rows:
    """The issues that match the `typed` text, and that an update of all the `files` cites."""
    known = predictions(source)
    rows = list(known.values())
    if typed:
        rows = [known[key] | {"found_in": part} for key, part in _matches(source, typed, search(source, typed).key)]
    cited = _cited_with(source, files) if files else known
    return [row for row in rows if row["issue_key"] in cited and (row["is_bug"] or not only_bugs)]


@remembered
def _matches(codebase: Codebase, typed: str, named: str | None) -> list[tuple[str, str]]:
    """Keys, each with the part that matched: the `named` one or else any of that id, then by title, then by body."""
    rows = codebase.rows(
        """
        with texts as (
            select issue_key, created_at, lower(title) as heading, lower(title || ' ' || body) as whole,
                issue_key = $key or (
                    $key is null and ltrim($typed, '#') in (lower(issue_id), lower(split_part(issue_id, '-', -1)))
                ) as is_named
            from stg_issues
        )
        select issue_key, case
            when is_named then 'id'
            when list_bool_and([contains(heading, word) for word in $words]) then 'title'
            when list_bool_and([contains(whole, word) for word in $words]) then 'text'
        end as part
        from texts where part is not null order by part != 'id', part != 'title', created_at desc nulls last, issue_key
        """,
        {"key": named, "typed": typed.lower(), "words": typed.lower().split()},
    )
    return [(row["issue_key"], row["part"]) for row in rows]


@remembered
def _cited_with(codebase: Codebase, files: tuple[str, ...]) -> set[str]:
    """Large updates are left out, as they are from the hotspots."""
    rows = codebase.rows(
        """
        select issue_key from py_update_issues where update_seq in (
            select update_seq from py_changes join files using (file_id)
            where list_contains($files, files.path) and group_size <= (select group_size_limit from py_contents)
            group by update_seq having count(distinct file_id) = len($files)
        )
        """,
        {"files": list(files)},
    )
    return {row["issue_key"] for row in rows}


@remembered
def written(codebase: Codebase, key: str) -> dict[str, str]:
    """An issue's `title` and `body`."""
    return codebase.rows("select title, body from stg_issues where issue_key = ?", [key])[0]


@remembered
def weighed(codebase: Codebase, key: str, most: int) -> tuple[list[Passage], list[Passage]]:
    """The passages of its title, and of the first `most` characters of its body."""
    title, body = (text[:most].replace("\r\n", "\n").replace("\r", "\n") for text in written(codebase, key).values())
    sentences = codebase.issues.sentences(key)
    # A title without words is no sentence.
    in_title = int(bool(sentences) and title.strip().startswith(sentences[0]["sentence"]))
    return passages(title, sentences[:in_title]), passages(body, sentences[in_title:])


@remembered
def likely_mislabelled(codebase: Codebase, direction: str | None) -> Rows:
    """Surest first, by their `doubt`."""
    known = predictions(codebase)
    doubted = codebase.issues.likely_mislabelled(codebase.issues.classified(), direction)
    rows = (known[key] for key in doubted["issue_key"])
    return [row | {"doubt": max(row["bug_probability"], 1 - row["bug_probability"])} for row in rows]


@remembered
def doubt(codebase: Codebase) -> str | None:
    return codebase.issues.doubt()


@remembered
def by_tracker(codebase: Codebase) -> Rows:
    return codebase.rows(
        """
        select tracker, count(*) as issues, count(*) filter (type = 'bug') as read_as_bugs,
            count(*) filter (label = 'bug') as labelled_as_bugs,
            count(*) filter (likely_mislabelled) as likely_mislabelled
        from issue_predictions group by tracker order by issues desc, tracker
        """
    )


@remembered
def types_by_label(codebase: Codebase) -> Rows:
    return codebase.rows(
        """
        select coalesce(label, 'no label') as label, type, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def certainty(codebase: Codebase) -> Rows:
    """Issues by tenths of their probability of being a bug."""
    return codebase.rows(
        """
        select least(floor(bug_probability * 10), 9) / 10 as low, low + 0.1 as high,
            coalesce(label, 'no label') as label, count(*) as issues
        from issue_predictions group by all order by all
        """
    )


@remembered
def study(codebase: Codebase) -> dict[str, Rows]:
    return {name: frame.to_dicts() for name, frame in codebase.issues.stored_study().items()}
