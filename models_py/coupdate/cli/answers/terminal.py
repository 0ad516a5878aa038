"""An answer for a terminal, where `path:line` can be clicked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coupdate.api.entries import Asked, Entry, headed, nothing_found
from coupdate.cli.output import print_text
from coupdate.progress import note, printable

if TYPE_CHECKING:
    from coupdate.api.types import Answer


def print_table(answer: Answer, asked: Asked) -> None:
    if verdict := nothing_found(answer, is_check=asked == "check"):
        note(verdict.capitalize())
    blocks = ["\n".join([f"{heading}:", *map(_entry, entries)]) for heading, entries in headed(answer, asked).items()]
    if blocks:
        print_text("\n\n".join(blocks))
    if blocks and asked == "check":
        note("\nIf a warning is wrong, `coupdate dismiss FILE[:LINE]` turns it off for good.")


def _entry(entry: Entry) -> str:
    """Reasons go below their file, so that a narrow terminal does not wrap them."""
    found = entry.found
    mark = (found.level or "likely") if found.warn else f"{found.probability:4.0%}  "
    lines = [f"{mark} {entry.location}{f' in {entry.symbol}' if entry.symbol else ''}"]
    lines += [f"       | {entry.text.expandtabs(1)}"] if entry.text else []
    return "\n".join(map(printable, [*lines, *(f"         {reason}" for reason in found.reasons)]))
