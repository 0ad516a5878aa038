"""Spreads work over processes when there is enough of it to pay for their start."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from coupdate.errors import CoupdateError
from coupdate.progress import track

MAX_WORKERS = 8

Item = TypeVar("Item")
Result = TypeVar("Result")


def each(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    total: int,
    description: str,
    jobs: int | None = None,
    per_worker: int = 100,
) -> Iterator[Result]:
    """The results in order, with only a few items in memory at a time."""
    workers = jobs or min(MAX_WORKERS, total // per_worker)
    results: Iterable[Result] = map(work, items)
    if workers > 1:
        from joblib import Parallel, cpu_count, delayed

        workers = jobs or min(workers, cpu_count())
        pool = Parallel(workers, return_as="generator", batch_size=1 + per_worker // 15, max_nbytes=None)
        results = pool(map(delayed(work), items))
    try:
        yield from track(results, description, total)
    except BrokenExecutor:
        raise CoupdateError("A worker process died, probably for lack of memory. Try again with --jobs 1.") from None
