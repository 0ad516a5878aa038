"""Keeps a warehouse's habits recent without making anybody wait, as `git gc --auto` does for a repository.

Every question passes through here, so the usual case, in which nothing is due, imports and starts nothing.
"""

import os
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeGuard

from coupdate.children import start_module
from coupdate.digests import digest
from coupdate.git import Repository, process
from coupdate.pipeline.background.attempt import Attempt, AttemptFile
from coupdate.pipeline.background.lag import is_due
from coupdate.settings import Settings
from coupdate.warehouse.checkouts import places
from coupdate.warehouse.record import Record
from coupdate.warehouse.store import Warehouse

SWITCH = "COUPDATE_BACKGROUND"
# Most services set the first. The others are for those that do not, or whose containers may lack it.
CI_VARIABLES = (
    "CI",
    "CONTINUOUS_INTEGRATION",
    "GITHUB_ACTIONS",
    "GITLAB_CI",
    "BUILDKITE",
    "TF_BUILD",
    "JENKINS_URL",
    "BUILD_NUMBER",
    "TEAMCITY_VERSION",
    "CODEBUILD_BUILD_ID",
    "GO_PIPELINE_NAME",
    "bamboo_buildKey",
)
_NO = ("0", "false", "no", "off")
# No workers, which would outlive a build that gives way, and no threads that spin while they wait.
_ALONE = dict.fromkeys(("LOKY_MAX_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
_ON_WINDOWS = ("CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP", "IDLE_PRIORITY_CLASS")


def is_enabled(settings: Settings) -> bool:
    """Whether a question may start a build. In CI the machine goes away before it could be of use."""
    is_ci = any(os.environ.get(name, "").lower() not in ("", *_NO) for name in CI_VARIABLES)
    return settings.background.enabled and os.environ.get(SWITCH, "").lower() not in _NO and not is_ci


def catch_up(warehouse: Warehouse, record: Record, wanted: Mapping[Repository, str | None], settings: Settings) -> None:
    """Start a build if the habits lag enough to matter, and return at once.

    `wanted` has each repository with the id of the commit to read up to, or None before its first commit.
    """
    if not is_enabled(settings):
        return
    roots = {repository.name: repository.root for repository in wanted}
    if any(roots.get(held.name) not in places(warehouse.folder, held) for held in record.repositories):
        return  # one has gone, or another checkout only borrows this warehouse
    commits = {repository: commit for repository, commit in wanted.items() if commit}
    if wanted and not commits:
        return
    with suppress(OSError):  # an answer is good even where the warehouse is read-only, or has just been deleted
        if is_due(warehouse.folder, record, commits, settings):
            revisions = {repository.name: commit for repository, commit in commits.items()}
            attempt = Attempt(revisions, warehouse.version(), digest(settings.rows()))
            _start(warehouse, warehouse.home(record), attempt)


def is_running(warehouse: Warehouse) -> bool:
    """A build that was killed counts as running until `take_failure` has told of it."""
    attempt = AttemptFile(warehouse.folder).read()
    return attempt is not None and not (attempt.is_settled or attempt.failure)


def take_failure(warehouse: Warehouse) -> str | None:
    """A message on why the last background build failed. Only the first caller gets it."""
    file = AttemptFile(warehouse.folder)
    with suppress(OSError):
        if not file.path.exists():
            return None
        warehouse.refuse_if_cloned()
        if not _is_unreported(file.read()):
            return None
        with file.held() as has_ended:
            if has_ended and _is_unreported(attempt := file.read()):
                attempt.is_settled = True
                file.write(attempt)
                cause = attempt.failure or "It was killed, perhaps for lack of memory."
                return f"Learning from recent history in the background failed. {cause} To retry, run `coupdate build`."
    return None


def _is_unreported(attempt: Attempt | None) -> TypeGuard[Attempt]:
    return attempt is not None and not attempt.is_settled and not attempt.is_starting


def _start(warehouse: Warehouse, home: Path, attempt: Attempt) -> None:
    file = AttemptFile(warehouse.folder)

    def is_held_off() -> bool:
        last = file.read()
        return last is not None and last.holds_off(attempt)

    if is_held_off():  # most often known without loading the library of locks
        return
    with file.held() as is_held:
        if not is_held or is_held_off() or warehouse.is_being_written():
            return
        file.write(attempt)
        try:
            child = start_module(
                __name__,
                [str(warehouse.folder)],
                home,
                process.inherited_environment() | _ALONE,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                creationflags=sum(getattr(subprocess, flag, 0) for flag in _ON_WINDOWS),
            )
        except OSError as error:
            attempt.failure = f"It could not start: {error}."
            file.write(attempt)
        else:
            threading.Thread(target=child.wait, daemon=True).start()  # a server would otherwise collect zombies
