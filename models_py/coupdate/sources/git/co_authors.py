"""Reads the people whom commit messages name in `Co-authored-by` lines."""

import re
from collections.abc import Mapping

from coupdate.git.repository import Repository

# Anywhere in the message: a squashed pull request has them after each of its commits.
_TRAILER = re.compile(r"\n[ \t]*co-authored[- ]by:[ \t]*([^<>\r\n]{0,200}<[^<>\r\n]{1,200}>)", re.IGNORECASE)


def read_co_authors(repository: Repository, messages: Mapping[str, str]) -> dict[str, str]:
    """For each commit that has some, a line `Name <address>` a person, as the mailmap has them."""
    named = {commit_id: found for commit_id, message in messages.items() if (found := _TRAILER.findall(message))}
    written = sorted({person for people in named.values() for person in people})
    if not written:
        return {}
    mapped = repository.git("check-mailmap", "--stdin", lines=written).removesuffix("\n").split("\n")
    known_as = dict(zip(written, mapped, strict=True))
    return {commit_id: "\n".join(known_as[person] for person in people) for commit_id, people in named.items()}
