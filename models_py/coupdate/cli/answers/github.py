"""A check as the commands that make GitHub Actions annotate a pull request."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from coupdate.api.entries import Alert, alerts
from coupdate.progress import printable

if TYPE_CHECKING:
    from coupdate.api.types import Answer

_TITLES = {"broken-reference": "Broken", "forgotten-line": "Forgotten line?", "forgotten-file": "Forgotten file?"}


def workflow_commands(answer: Answer) -> str:
    """GitHub shows only the first few, so those on the causing edits come before those on the forgotten places."""
    start = "::notice title=coupdate" if answer.checked else "::warning title=Not all of this change was checked"
    lines = [f"{start}::{_escaped(text)}" for text in answer.notes]
    found = alerts(answer)
    lines += [_annotation(one, one.path, one.line, one.message([at.location for at in one.entries])) for one in found]
    lines += [
        _annotation(one, at.found.path, at.line or 1, "; ".join(at.found.reasons))
        for one in found
        for at in one.entries
        if (at.found.path, at.line or 1) != (one.path, one.line)
    ]
    return "\n".join(lines)


def _annotation(alert: Alert, path: str, line: int, message: str) -> str:
    level = "error" if alert.is_broken else "warning"
    return f"::{level} file={_escaped(path, ':,')},line={line},title={_TITLES[alert.rule]}::{_escaped(message)}"


def _escaped(text: str, special: str = "") -> str:
    return printable(re.sub(f"[%\r\n{special}]", lambda letter: f"%{ord(letter[0]):02X}", text))
