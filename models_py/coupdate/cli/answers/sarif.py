"""A check as SARIF 2.1.0. GitHub shows a result only on a line of the diff, so each stands on the causing edit."""

from __future__ import annotations

import re
from collections import Counter
from hashlib import sha256
from importlib.metadata import version
from typing import TYPE_CHECKING
from urllib.parse import quote

from coupdate.api.entries import Alert, alerts
from coupdate.rows import to_json

if TYPE_CHECKING:
    from coupdate.api.types import Answer

_SILENCE = "If the warning is wrong, run `coupdate dismiss FILE[:LINE]` and commit coupdate.toml."
# The level, the short description and the full one.
_RULES = {
    "broken-reference": (
        "error",
        "A line refers to something that this change takes away.",
        "The edit removes or renames a name, a path or a key, or alters parameters, and a line still relies on them.",
    ),
    "forgotten-line": (
        "warning",
        "A line that probably goes with this change was not changed.",
        "Finished changes like this one seldom leave such a line as it is.",
    ),
    "forgotten-file": (
        "warning",
        "A file that usually goes with this change was not changed.",
        "Finished changes like this one seldom leave this file as it is.",
    ),
}


def sarif(answer: Answer) -> str:
    rules = [
        {
            "id": rule,
            "name": rule.title().replace("-", ""),
            "shortDescription": {"text": short},
            "fullDescription": {"text": full},
            "help": {"text": f"{full} Update the related locations. {_SILENCE}"},
            "defaultConfiguration": {"level": level},
        }
        for rule, (level, short, full) in _RULES.items()
    ]
    notes = [{"level": "note" if answer.checked else "warning", "message": _message(text)} for text in answer.notes]
    seen: Counter[str] = Counter()
    run = {
        "tool": {"driver": {"name": "coupdate", "version": version("coupdate"), "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_result(alert, seen) for alert in alerts(answer)],
        "properties": {"checked": answer.checked},
    }
    return to_json(
        {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}, indent=2
    )


def _result(alert: Alert, seen: Counter[str]) -> dict[str, object]:
    # A warning keeps its fingerprint while lines move, so that one which was dismissed stays so.
    first = alert.entries[0]
    digest = sha256(ascii((alert.rule, alert.path, first.found.path, first.text)).encode()).hexdigest()[:16]
    seen[digest] += 1
    text = _message(alert.message([f"\0{number}\0" for number in range(len(alert.entries))]))["text"]
    links = [f"[{_message(one.location)['text']}]({number})" for number, one in enumerate(alert.entries, 1)]
    return {
        "ruleId": alert.rule,
        "level": _RULES[alert.rule][0],
        "message": {"text": re.sub("\0(\\d+)\0", lambda found: links[int(found[1])], text)},
        "locations": [_location(alert.path, alert.line)],
        "relatedLocations": [
            {"id": number, **_location(one.found.path, one.line or 1), "message": _message(one.text or one.location)}
            for number, one in enumerate(alert.entries, 1)
        ],
        "partialFingerprints": {"primaryLocationLineHash": f"{digest}:{seen[digest]}"},
    }


def _location(path: str, line: int) -> dict[str, object]:
    return {
        "physicalLocation": {"artifactLocation": {"uri": quote(path)}, "region": {"startLine": line, "endLine": line}}
    }


def _message(text: str) -> dict[str, str]:
    """Brackets would make a link, and braces a placeholder."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\\[\]]", r"\\\g<0>", text))}
