"""The one thread that uses the codebase, so that the protocol is answered during a long call."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from coupdate.api import Codebase
from coupdate.errors import CoupdateError

IDLE_SECONDS = 60.0

T = TypeVar("T")


class Worker:
    def __init__(self, codebase: Codebase, idle_seconds: float = IDLE_SECONDS) -> None:
        self._codebase, self._idle_seconds = codebase, idle_seconds
        self._thread = ThreadPoolExecutor(1)
        self._closing: asyncio.TimerHandle | None = None

    def __enter__(self) -> Self:
        self._thread.submit(self._codebase.__enter__)
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.submit(self._codebase.__exit__)
        self._thread.shutdown()

    async def run(self, work: Callable[[Codebase, Path], T]) -> T:
        """Calls take turns, and each is given the repository's root. One cancelled while it waits never runs."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._do, work)
        finally:
            if self._closing:
                self._closing.cancel()
            # An open warehouse holds memory, and keeps plain dbt from writing.
            self._closing = loop.call_later(self._idle_seconds, self._thread.submit, self._codebase.close)

    @cached_property
    def _root(self) -> Path:
        return self._codebase.root().resolve()

    def _do(self, work: Callable[[Codebase, Path], T]) -> T:
        os.chdir(self._root)  # paths are then read as they are printed, also after the folder was made anew
        try:
            return work(self._codebase, self._root)
        except Exception as error:
            if not isinstance(error, CoupdateError):  # the connection may be in any state
                self._codebase.close()
            raise
