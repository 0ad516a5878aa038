"""An answer for a comment on a pull request. Text from the repository is never a link, an image, HTML or a mention."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from coupdate.api.entries import Asked, Entry, headed, nothing_found
from coupdate.progress import printable

if TYPE_CHECKING:
    from coupdate.api.types import Answer

_PLAIN_WORD = re.compile(r"[(\"]*[^\W_]+(?:['’-][a-z]+|,\d+)*%?[)\".,:;]*|[)\".,:;]+")


def markdown(answer: Answer, asked: Asked) -> str:
    sections = headed(answer, asked).items()
    blocks = [f"### {heading}\n\n" + "\n".join(map(_entry, entries)) for heading, entries in sections]
    if blocks and asked == "check":
        blocks.append("If a warning is wrong, run `coupdate dismiss FILE[:LINE]` and commit `coupdate.toml`.")
    if verdict := nothing_found(answer, is_check=asked == "check"):
        blocks.append(f"coupdate: {verdict}")
    if not answer.checked:
        blocks.append("**coupdate has not checked all of this change.**")
    if answer.notes:
        blocks.append("\n".join(f"- {_sentence(text)}" for text in answer.notes))
    return "\n\n".join(blocks)


def _entry(entry: Entry) -> str:
    head = f"- {_code(entry.location)}"
    head += f" in {_code(entry.symbol)}" if entry.symbol else ""
    head += "" if entry.found.warn else f" ({entry.found.probability:.0%})"
    head += f": {_code(entry.text.expandtabs(1))}" if entry.text else ""
    return "\n".join([head, *(f"  - {_sentence(reason)}" for reason in entry.found.reasons)])


def _code(text: str) -> str:
    """Inside a code span nothing is markup."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {printable(text)} {fence}" if "`" in text else f"`{printable(text)}`"


def _sentence(text: str) -> str:
    """What stands in backticks stays code. So becomes each other word that could be markup, such as a path."""

    def word(found: re.Match[str]) -> str:
        if found["quoted"]:
            return _code(found["quoted"]) + found["end"]
        if _PLAIN_WORD.fullmatch(found[0]):
            return found[0]
        if found[0][0] + found[0][-1] == "()" and len(found[0]) > 2:  # where a clue comes from
            return f"({_code(found[0][1:-1])})"
        bare = found[0].rstrip(".,:;")
        return _code(bare) + found[0][len(bare) :]

    return re.sub(r"`(?P<quoted>[^`]+)`(?P<end>[).,:;]*)(?![^ ])|[^ ]+", word, text)
