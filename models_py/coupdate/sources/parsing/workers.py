"""Spreads batches of blobs over worker processes, with few batches in memory at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import islice

from coupdate.progress import note
from coupdate.sources.parsing.blobs import Blob, Rows, read_blobs

MAX_WORKERS = 8
# A worker must have about a second of work to pay for its start.
BYTES_PER_WORKER = 2_000_000


def read_batches(batches: Iterable[list[Blob]], total_bytes: int) -> Iterator[Rows]:
    if total_bytes < 2 * BYTES_PER_WORKER:
        return map(read_blobs, batches)
    from loky import cpu_count

    workers = min(cpu_count(), MAX_WORKERS, total_bytes // BYTES_PER_WORKER)
    return _in_workers(iter(batches), workers) if workers > 1 else map(read_blobs, batches)


def _in_workers(batches: Iterator[list[Blob]], workers: int) -> Iterator[Rows]:
    # Unlike multiprocessing, loky neither forks our threads nor runs the caller's script again.
    from loky import ProcessPoolExecutor

    pending: deque[tuple[list[Blob], Future[Rows]]] = deque()
    pool = ProcessPoolExecutor(workers)
    try:
        while True:
            unsent: list[list[Blob]] = []
            try:
                while len(pending) < 2 * workers and (unsent := [*islice(batches, 1)]):
                    pending.append((unsent[0], pool.submit(read_blobs, unsent[0])))
                    unsent = []
                if not pending:
                    return
                rows = pending[0][1].result()
                pending.popleft()
                yield rows
            except BrokenExecutor:
                # A grammar crashed, or the system ended a worker. These files still give their words.
                lost = [*unsent, *(batch for batch, _ in pending)]
                note(f"A parser process died, so {sum(map(len, lost))} files are read as plain text.")
                yield from (read_blobs(batch, parse=False) for batch in lost)
                pending.clear()
                pool.shutdown(kill_workers=True)
                pool = ProcessPoolExecutor(workers)
    finally:
        pool.shutdown(kill_workers=bool(pending))
