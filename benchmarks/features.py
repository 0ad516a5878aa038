"""Times each feature through the command line, the API and the server: python benchmarks/features.py CLONE

It works in a copy of the clone, and takes every question from the clone's history. Needs Linux.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tabulate import tabulate

from coupdate import Codebase
from coupdate.api import tree
from mcp_client import Client
from speed import busiest_files, undo_last_edit
from timing import OURS, Bench, Cost, cost_of

SAMPLES = 5
REPORTS = ("coupling", "owners", "hotspots", "routine-coupling", "trends", "stale-diagrams")
READING_MORE = ("owners", "routine-coupling")  # of the history than a build does
INTERFACES = ("command", "API", "server")
MOST_NAMING = 50  # files; a commoner name is no routine's own
LARGEST_CHANGE = 200  # files; one more is a mass edit


class Call(NamedTuple):
    work: str
    method: str
    arguments: dict[str, Any]  # as the server takes them

    def command(self, scratch: Path) -> list[object]:
        named = dict(self.arguments)
        words = [*named.pop("files", ()), *filter(None, [named.pop("name", None)])]
        if "diff" in named:
            (scratch / "question.diff").write_text(named["diff"])
            named["diff"] = scratch / "question.diff"
        return [OURS, self.method, *words, *(f"--{name}={value}" for name, value in named.items())]

    def through(self, codebase: Codebase) -> object:
        named = dict(self.arguments)
        named |= {"symbols": [named.pop("symbol")]} if "symbol" in named else {}
        return getattr(codebase, self.method)(**named)


def questions(bench: Bench, files: list[str]) -> Iterator[Call]:
    """Each comes with the working tree as it needs it."""
    messages = bench.git("log", "-2000", "--no-merges", "--format=%B%x00").split("\0")
    for message in sorted({*messages}, key=lambda text: (-len(text), text))[:SAMPLES]:
        yield Call("suggest --about, a long text", "suggest", {"about": message.strip()[:60_000]})
    routines = [(path, routine) for path in files[:30] if (routine := most_named_routine(bench, path))][:SAMPLES]
    for path, (name, line) in routines:
        yield Call("suggest FILE:LINE", "suggest", {"files": [f"{path}:{line}"]})
        yield Call("suggest --symbol", "suggest", {"symbol": name})
        commit = bench.git("log", "-1", "--no-merges", "--format=%H", "--", path).strip()
        yield Call("suggest --diff", "suggest", {"diff": bench.git("show", commit)})
        undo_last_edit(bench, path)
        yield Call("suggest, on the working tree", "suggest", {})
        yield Call("reviewers", "reviewers", {})
        bench.git("reset", "--quiet", "--hard")
        lines = (bench.folder / path).read_text(errors="surrogateescape").split("\n")
        lines[line - 1] = lines[line - 1].replace(name, f"{name}Anew", 1)
        (bench.folder / path).write_text("\n".join(lines), errors="surrogateescape")
        yield Call("check, of a half-done rename", "check", {})
        bench.git("reset", "--quiet", "--hard")
    branch, mass = long_branches(bench)
    yield Call(f"check --base, up to {LARGEST_CHANGE} files", "check", {"base": branch})
    yield Call("reviewers --base, the same", "reviewers", {"base": branch})
    yield Call("check --base, a mass edit", "check", {"base": mass})


def most_named_routine(bench: Bench, path: str) -> tuple[str, int] | None:
    """The name and line of the file's routine that most files name. Short names are mostly plain words."""
    lines = (bench.folder / path).read_text(errors="replace").split("\n")
    found = [(re.split(r"\W", row["routine"])[-1], row["line"]) for row in tree.routines(path, lines)]
    found = [(name, line) for name, line in found if len(name) > 7 and name[0] != "_" and name in lines[line - 1]]
    counts = {one: bench.git("grep", "-lwF", one[0]).count("\n") for one in found[:20]}
    return max((one for one in counts if counts[one] <= MOST_NAMING), key=counts.__getitem__, default=None)


def long_branches(bench: Bench) -> tuple[str, str]:
    """The earliest start on the main line that is not yet a mass edit, and the one 1,000 steps back."""
    line = bench.git("rev-list", "--first-parent", "-1001", "HEAD").split()
    for later, start in pairwise(line):
        if bench.git("diff", "--name-only", "--no-renames", start).count("\n") > LARGEST_CHANGE:
            return later, line[-1]
    return line[-1], line[-1]


def time_features(bench: Bench, scratch: Path) -> dict[str, dict[str, list[Cost]]]:
    costs: dict[str, dict[str, list[Cost]]] = defaultdict(lambda: defaultdict(list))
    costs["first build"]["command"].append(bench.once([OURS, "build"]))
    with Codebase(bench.folder) as codebase, Client(bench.folder) as client:
        files = busiest_files(codebase.warehouse)
        codebase.suggest(files[:1])
        client.call("suggest", files=files[:1])
        for call in questions(bench, files):
            costs[call.work]["command"].append(bench.once(call.command(scratch)))
            costs[call.work]["API"].append(cost_of(os.getpid(), call.through, codebase))
            costs[call.work]["server"].append(cost_of(client.process.pid, client.call, call.method, **call.arguments))
    for call in (Call(f"report {name}", "report", {"name": name}) for name in REPORTS):
        if call.arguments["name"] in READING_MORE:
            costs[f"{call.work}, the first time"]["command"].append(bench.once(call.command(scratch)))
        costs[call.work]["command"].append(bench.once(call.command(scratch)))
        costs[call.work]["API"].append(cost_of(os.getpid(), call.through, Codebase(bench.folder)))
    costs["evaluate"]["command"].append(bench.once([OURS, "evaluate"]))
    return costs


def cell(seconds: list[float]) -> str:
    return "" if not seconds else f"{median(seconds):.2f}" + f" ({max(seconds):.2f})" * (len(seconds) > 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    args = parser.parse_args()
    os.environ["COUPDATE_BACKGROUND"] = "0"
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder, "clone"), {})
        subprocess.run(["git", "clone", "--quiet", "--shared", args.clone, bench.folder], check=True)
        costs = time_features(bench, Path(folder))
    clocks = [(clock, way) for clock in ("cpu", "wall") for way in INTERFACES]
    rows = [
        [work, *(cell([getattr(cost, clock) for cost in ways[way]]) for clock, way in clocks)]
        for work, ways in costs.items()
    ]
    headers = ["seconds: median (slowest)", *(f"{way}, {clock}" for clock, way in clocks)]
    print(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
