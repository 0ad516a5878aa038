"""Times whole processes, and prints their costs as a table."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float


class Bench:
    def __init__(self, folder: Path, against: Mapping[str, str]) -> None:
        """`against` names, for a piece of work, the one that its time is given as a multiple of."""
        self.folder, self.against = folder, against
        self.costs: dict[str, Cost] = {}

    def time(self, work: str, command: Sequence[object], repeats: int = 1, **variables: object) -> None:
        """Keep the quickest run so far. CPU time includes child processes; memory is the largest one's."""
        for _ in range(repeats):
            cost = self._once(command, variables)
            self.costs[work] = min(cost, self.costs.get(work, cost))

    def _once(self, command: Sequence[object], variables: dict[str, object]) -> Cost:
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            child = subprocess.Popen(
                list(map(str, command)), cwd=self.folder, env=environment, stdout=output, stderr=output
            )
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                output.seek(0)
                raise SystemExit(f"{command} failed:\n{output.read()[-2000:].decode()}")
        return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def table(self) -> str:
        rows = []
        for work, cost in self.costs.items():
            other = self.costs.get(self.against.get(work, ""))
            ratio = f"{cost.wall / other.wall:.2f}x, {cost.cpu / other.cpu:.2f}x {self.against[work]}" if other else ""
            rows.append([work, *cost, ratio])
        return tabulate(
            rows, ["work", "wall s", "CPU s", "MiB", "wall and CPU ratio"], "github", ("", ".2f", ".2f", ".0f")
        )
