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
    is_in_hook = "GIT_AUTHOR_DATE" in os.environ  # git sets it for the hooks of a commit
    return is_in_hook and len(head.parents) == 1 and _has_amend(_calling_git())


def _calling_git() -> list[str]:
    """The arguments of the git that started this process, if one did."""
    import psutil  # only a hook pays for loading it

    for process in psutil.Process().parents():
        with suppress(psutil.Error):  # it has ended, or is another user's
            command = process.cmdline()
            if command and Path(command[0]).name.lower() in ("git", "git.exe"):
                return command[1:]
    return []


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
