"""Prints suggestions and warnings in each format."""

from typing import TYPE_CHECKING

from coupdate.api.entries import Asked
from coupdate.cli.answers.github import workflow_commands
from coupdate.cli.answers.markdown import markdown
from coupdate.cli.answers.terminal import print_table
from coupdate.cli.output import print_rows, print_text
from coupdate.progress import note
from coupdate.rows import to_json

if TYPE_CHECKING:
    from coupdate.api.types import Answer

_COLUMNS = ("path", "probability", "warn", "reasons", "level", "line", "symbol", "text")


def print_answer(answer: "Answer", output_format: str, asked: Asked) -> None:
    """Notes always go to standard error. The formats that are read without it hold them too."""
    for text in answer.notes:
        note(text)
    if output_format not in ("csv", "json"):
        answer = answer.to_open()
    if output_format == "csv":  # a file's row has no line
        rows = [dict.fromkeys(_COLUMNS) | vars(one) for one in (*answer.suggestions, *answer.places)]
        print_rows(rows, "csv", _COLUMNS)
    elif output_format == "json":
        print_text(to_json(as_data(answer, is_check=asked == "check"), indent=2))
    elif output_format == "markdown":
        print_text(markdown(answer, asked))
    elif output_format == "table":
        print_table(answer, asked)
    elif output_format == "sarif":
        from coupdate.cli.answers.sarif import sarif  # looking up the version takes time

        print_text(sarif(answer))
    elif text := workflow_commands(answer):
        print_text(text)


def as_data(answer: "Answer", *, is_check: bool) -> dict[str, object]:
    data: dict[str, object] = {"suggestions": answer.suggestions, "places": answer.places}
    if is_check or not answer.checked:
        data["checked"] = answer.checked
    if answer.repositories:
        data["repositories"] = answer.repositories
    return data | ({"notes": answer.notes} if answer.notes else {})
