"""Spreads work over processes when there is enough of it to pay for their start."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, islice
from typing import NoReturn, TypeVar

from coupdate.errors import CoupdateError
from coupdate.progress import track

MAX_WORKERS = 8
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
# With psutil installed, loky takes a worker that grows by 300 MB for a leak, restarts it, and prints a warning.
_NO_RESTARTS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}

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
    """The results in order, with a progress bar. Without `jobs`, a worker is started for every `per_worker` items."""
    workers = jobs or usable_workers(total // per_worker)
    remaining, size = iter(items), 1 + per_worker // 15 if workers > 1 else 1
    batches = iter(lambda: list(islice(remaining, size)), [])
    results = in_workers(partial(_map_batch, work), batches, workers, _give_up)
    yield from track(chain.from_iterable(results), description, total)


def usable_workers(wanted: int) -> int:
    """As many of the wanted workers as this computer can keep busy."""
    if wanted < 2:
        return 1
    from loky import cpu_count

    return min(wanted, MAX_WORKERS, int(cpu_count()))


def in_workers(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    workers: int,
    rescue: Callable[[list[Item]], Iterable[Result]],
) -> Iterator[Result]:
    """The results in order, with only a few items in memory at a time. One worker means this process.

    If a worker dies, `rescue` gives the results of the items that were under way, and new workers take the rest.
    """
    if workers < 2:
        yield from map(work, items)
        return
    # Unlike multiprocessing, loky neither forks our threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor, cpu_count

    # Each worker's numerical libraries would otherwise start a thread for every core.
    threads = {name: os.environ.get(name, str(max(cpu_count() // workers, 1))) for name in _THREAD_VARIABLES}
    remaining = iter(items)
    under_way: deque[Item] = deque()
    while True:
        futures: deque[Future[Result]] = deque()
        pool = ProcessPoolExecutor(workers, env=threads | _NO_RESTARTS)
        try:
            while True:
                for item in islice(remaining, 2 * workers - len(under_way)):
                    under_way.append(item)
                    futures.append(pool.submit(work, item))
                if not futures:
                    return
                result = futures.popleft().result()
                under_way.popleft()
                yield result
        except BrokenExecutor:
            pass
        finally:
            pool.shutdown(kill_workers=bool(under_way))
        yield from rescue(list(under_way))
        under_way.clear()


def one_ahead(items: Iterator[Item]) -> Iterator[Item]:
    """The items, each made in another thread while the caller works on the one before."""
    with ThreadPoolExecutor(1) as beside:
        following = beside.submit(list, islice(items, 1))
        while found := following.result():
            following = beside.submit(list, islice(items, 1))
            yield found.pop()


def _map_batch(work: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [work(item) for item in batch]


def _give_up(lost: object) -> NoReturn:
    raise CoupdateError("A worker process died, probably for lack of memory. Try again with --jobs 1.")
