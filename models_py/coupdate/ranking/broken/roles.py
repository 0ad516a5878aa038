"""What a path is for, beyond what the models' patterns say."""

import re
from collections.abc import Iterable

from coupdate.sources.parsing.languages import extensions, language_of

PAGES = extensions(lambda language: language.markup.has_sections)
_PAGE = f"(?:{'|'.join(map(re.escape, PAGES))})"
# These also tell of the past, though unlike a changelog they seldom change with the code.
_PAST = re.compile(
    r"(^|/)(\d*-?release[_-]?notes|change(s|log|set)s?|news(fragments)?|whatsnew|upgrad(e|ing)|migrati(on|ng))"
    rf"([^/]*{_PAGE}|(\.d)?/.*{_PAGE})?$|\.(patch|diff|log)$|(^|/)\.changeset/|migration guide[^/]*{_PAGE}$"
)
# A bundle is the last release, with its own copy of all that it uses.
_BUNDLE = re.compile(r"dist/.*\.([cm]?js|css|map)$")
_MIGRATION = re.compile(r"migrat|upgrade|(^|/)v?\d[\d._]*[_-][^/]*$")


def tells_of_past(path: str) -> bool:
    path = path.lower()
    is_migration = language_of(path).rules.keeps_history and _MIGRATION.search(path)
    return bool(_PAST.search(path) or _BUNDLE.match(path) or is_migration)


def is_example(path: str, role: str) -> bool:
    """Whether the file only shows or tries the program."""
    return role in ("test", "doc") or bool(re.search(r"(^|/)(example|sample|benchmark)s?/", path))


def says_generated(first_lines: Iterable[str]) -> bool:
    return any(re.search(r"DO NOT EDIT|@generated", line) for line in first_lines)


def is_prose(path: str) -> bool:
    return language_of(path).kind == "prose"
