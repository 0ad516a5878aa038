"""What a hook can learn about the commit in the making."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from coupdate.git.branches import Head

_TAKES_MESSAGE = re.compile(r"-[a-z]*m|--message")


def is_amending(head: Head) -> bool:
    """Whether this process runs in a hook of `git commit --amend`."""
    date = os.environ.get("GIT_AUTHOR_DATE")  # git sets it for the hooks of a commit
    if not date or len(head.parents) != 1:
        return False
    if (arguments := _calling_git()) is not None:
        return _has_amend(arguments)
    # An amendment keeps the author date. So does, by chance, a new commit within the same second.
    return date.startswith(f"@{head.authored} ")


def _calling_git() -> list[str] | None:
    """The arguments of the git that started this process, where the system shows them."""
    pid = os.getppid()
    with suppress(OSError):
        while pid:
            process = Path("/proc", str(pid))
            program, *arguments = os.fsdecode((process / "cmdline").read_bytes()).split("\0")
            if Path(program).name == "git":
                return arguments
            pid = int((process / "stat").read_bytes().rpartition(b")")[2].split()[1])
    return None


def _has_amend(arguments: Sequence[str]) -> bool:
    found, rest = False, iter(arguments)
    for argument in rest:
        if argument == "--":
            break
        if _TAKES_MESSAGE.fullmatch(argument):
            next(rest, None)
        elif named := re.fullmatch(r"--(no-)?am(?:e|en|end)?", argument):  # git accepts abbreviations
            found = not named[1]
    return found
