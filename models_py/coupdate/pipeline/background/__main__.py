"""The background build's process, which is given the warehouse's folder."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from coupdate.errors import CoupdateError
from coupdate.pipeline.background.attempt import SECONDS_TO_START, Attempt, AttemptFile
from coupdate.settings import Settings
from coupdate.warehouse.draft import Draft
from coupdate.warehouse.store import Warehouse

_SECONDS_BETWEEN_LOOKS = 0.1
_LOWEST_PRIORITY = 19
_LONGEST_FAILURE = 1000  # characters


class _Unchanged(Warehouse):
    """A warehouse that is written only while it is as the question found it: not deleted, and not built since."""

    def __init__(self, folder: Path, version: tuple[int, ...]) -> None:
        super().__init__(folder)
        self.expected_version = version

    @property
    def has_changed(self) -> bool:
        return self.version() != self.expected_version

    @contextmanager
    def write(self, settings: Settings | None = None) -> Iterator[Draft]:
        self._require_unchanged()
        with super().write(settings) as draft:
            yield draft
            self._require_unchanged()

    def _require_unchanged(self) -> None:
        if self.has_changed:
            raise CoupdateError("The warehouse has changed.")


def run(folder: Path) -> None:
    file = AttemptFile(folder)
    with file.held(SECONDS_TO_START) as is_held:
        if not is_held or not (attempt := file.read()) or attempt.has_begun:
            return
        attempt.has_begun = True
        file.write(attempt)
        store = _Unchanged(folder, attempt.warehouse_version)
        store.wanted_marker.unlink(missing_ok=True)  # a writer that still waits makes it again
        threading.Thread(target=_give_way, args=(store, file, attempt), daemon=True).start()
        _lower_priority()
        _finish(file, attempt, is_kept=not _build(store, attempt))


def _build(store: _Unchanged, attempt: Attempt) -> bool:
    """True if the next build may start whenever it is due. Otherwise the attempt now says why not."""
    home = None
    try:
        from coupdate.pipeline.build import refresh
        from coupdate.pipeline.request import Request

        home = store.home(store.required_record())
        if refresh(store, Request(revision=attempt.revisions, runs_analyst=False)):
            return True
        attempt.is_settled = True  # there was nothing to do, nor would there be at the next question
    except Exception as error:
        cause = str(error) if isinstance(error, CoupdateError) else f"{type(error).__name__}: {error}"
        attempt.failure = f"{cause[:_LONGEST_FAILURE].encode(errors='backslashreplace').decode().rstrip('.')}."
    return store.has_changed or (home is not None and not home.exists())


def _give_way(store: Warehouse, file: AttemptFile, attempt: Attempt) -> None:
    """End the process as soon as any writer has to wait, this one included, or the warehouse is deleted.

    Only a copy is ever written, and the next writer clears that away.
    """
    while not store.wanted_marker.exists() and store.exists() and _is_current(file, attempt):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    if not (attempt.failure or attempt.is_settled):  # or else the process is ending anyway
        with suppress(OSError):
            _finish(file, attempt, is_kept=False)
        os._exit(0)


def _is_current(file: AttemptFile, attempt: Attempt) -> bool:
    """False once the folder has been deleted, even if another has taken its place."""
    found = file.read()
    return found is not None and found.started_at == attempt.started_at


def _finish(file: AttemptFile, attempt: Attempt, *, is_kept: bool) -> None:
    if not _is_current(file, attempt):
        return
    if is_kept:
        file.write(attempt)
    else:
        file.remove()


def _lower_priority() -> None:
    """On Linux this holds for the calling thread and those that it starts, so `_give_way` stays prompt."""
    if sys.platform != "win32":  # there, the process was started so
        os.setpriority(os.PRIO_PROCESS, 0, _LOWEST_PRIORITY)
        if os.getsid(0) == os.getpid():
            with suppress(OSError):  # Linux may share the processor among sessions first, and this is a new one
                Path("/proc/self/autogroup").write_text(str(_LOWEST_PRIORITY))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
