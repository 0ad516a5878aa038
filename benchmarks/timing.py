"""Times whole processes, and prints their costs as a table."""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

BIN = Path(sys.executable).parent
OURS = BIN / "coupdate"


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float


def cpu_seconds(pid: int) -> float:
    """Of a running process so far, with the children that it has waited for. Needs Linux."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def cost_of(pid: int, work: Callable[..., object], /, *args: object, **named: object) -> Cost:
    """Of work that a running process does."""
    started, spent = time.perf_counter(), cpu_seconds(pid)
    work(*args, **named)
    return Cost(time.perf_counter() - started, cpu_seconds(pid) - spent, math.nan)


class Bench:
    def __init__(self, folder: Path, against: Mapping[str, str]) -> None:
        """`against` names, for a piece of work, the one that its time is given as a multiple of."""
        self.folder, self.against = folder, against
        self.costs: dict[str, Cost] = {}

    def git(self, *args: str) -> str:
        command = ["git", "-c", "user.name=dev", "-c", "user.email=dev@example.org", *args]
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout.decode(errors="replace")

    def time(self, work: str, command: Sequence[object], repeats: int = 1, **variables: object) -> None:
        """Keep the quickest run so far. CPU time includes child processes; memory is the largest one's."""
        for _ in range(repeats):
            cost = self.once(command, **variables)
            self.costs[work] = min(cost, self.costs.get(work, cost))

    def once(self, command: Sequence[object], **variables: object) -> Cost:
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
