"""Times each command, the API and plain dbt beside the peers: python benchmarks/speed.py $REPOS [NAME]...

A NAME is a clone in $REPOS, or COMMITSxFILES for a generated history. Peers that are not given are left out.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from generated_history import generate
from tabulate import tabulate

import coupdate
from coupdate.bundled import bundled

BIN = Path(sys.executable).parent
QUESTIONS = 600
MAAT_LOG = "git log HEAD --numstat --date=short --pretty=format:'--%h--%ad--%aN' --no-renames"
# Each piece of work, and the one that its time is given as a multiple of.
AGAINST = {
    "report coupling, from nothing": "code-maat with its log",
    "first build": "code-maat with its log",
    "build, one new commit": "first build",
    "build, nothing new": "graphkeeper build",
    "suggest FILE": "graphkeeper query",
    "check": "graphkeeper query",
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    mib: float


class Bench:
    def __init__(self, clone: Path) -> None:
        self.clone = clone
        self.costs: dict[str, Cost] = {}

    def time(self, work: str, command: Sequence[object], repeats: int = 1, **variables: object) -> None:
        """Keep the quickest of the runs. CPU time includes child processes; memory is the largest one's."""
        self.costs[work] = min(self._once(command, variables) for _ in range(repeats))

    def _once(self, command: Sequence[object], variables: dict[str, object]) -> Cost:
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            child = subprocess.Popen(
                list(map(str, command)), cwd=self.clone, env=environment, stdout=output, stderr=output
            )
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                output.seek(0)
                raise SystemExit(f"{command} failed:\n{output.read()[-2000:].decode()}")
        return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def git(self, *args: str) -> str:
        return subprocess.run(["git", *args], cwd=self.clone, check=True, capture_output=True, text=True).stdout

    def table(self) -> str:
        rows = []
        for work, cost in self.costs.items():
            other = self.costs.get(AGAINST.get(work, ""))
            ratio = f"{cost.wall / other.wall:.2f}x, {cost.cpu / other.cpu:.2f}x {AGAINST[work]}" if other else ""
            rows.append([work, *cost, ratio])
        return tabulate(
            rows, ["work", "wall s", "CPU s", "MiB", "wall and CPU ratio"], "github", ("", ".2f", ".2f", ".0f")
        )


def measure(bench: Bench, scratch: Path, args: argparse.Namespace) -> None:
    ours = BIN / "coupdate"
    if not args.core:
        bench.time("report coupling, from nothing", [ours, "report", "coupling", "--warehouse", scratch / "report"])
    bench.time("first build", [ours, "build"])
    store = coupdate.Warehouse.locate(start=bench.clone)
    files = [
        row["path"] for row in store.rows("select path from files where role = 'source' order by updates desc, path")
    ]
    with (bench.clone / files[0]).open("a") as file:
        file.write("\n")
    bench.time("check", [ours, "check"], 5)
    bench.git(
        "-c", "user.name=dev", "-c", "user.email=dev@example.org", "commit", "--quiet", "--all", "--message=Space"
    )
    bench.time("build, one new commit", [ours, "build"])
    bench.time("build, nothing new", [ours, "build"], 5)
    bench.time("suggest FILE", [ours, "suggest", files[0]], 5)
    bench.time(
        "API, one suggestion", [sys.executable, "-P", "-c", f"import coupdate; coupdate.suggest([{files[0]!r}])"], 3
    )
    batch = scratch / "questions.jsonl"
    batch.write_text("".join(f"{json.dumps(question)}\n" for question in _questions(bench, store, files)))
    bench.time(f"suggest --batch, {QUESTIONS} questions", [ours, "suggest", "--batch", batch, "--top", 20])
    if not args.core:
        bench.time("--help", [ours, "--help"], 5)
        for command in (
            "evaluate",
            "validate",
            "imports list",
            "issues list",
            "sql 'from files limit 1'",
            "diagrams classify .",
        ):
            bench.time(command, [ours, *shlex.split(command)])
        for report in ("soc", "revisions", "group-sizes", "subsystems", "stale-diagrams"):
            bench.time(f"report {report}", [ours, "report", report])
        project = bundled("dbt_project")
        dbt = [BIN / "dbt", "build", "--project-dir", project, "--profiles-dir", project]
        bench.time(
            "plain dbt build", dbt, COUPDATE_WAREHOUSE=store.folder, DBT_TARGET_PATH=scratch, DBT_LOG_PATH=scratch
        )
    if args.code_maat:
        log, jar = shlex.quote(str(scratch / "maat.log")), shlex.quote(str(args.code_maat.resolve()))
        bench.time(
            "code-maat with its log",
            ["sh", "-c", f"{MAAT_LOG} > {log} && java -jar {jar} -l {log} -c git2 -a coupling"],
        )
    if args.graphkeeper:
        bench.time("graphkeeper build", [args.graphkeeper, "build", bench.clone, "--no-graphify"], 3)
        bench.time("graphkeeper query", [args.graphkeeper, "query", "co-change", files[0]], 5)


def _questions(bench: Bench, store: coupdate.Warehouse, files: list[str]) -> list[dict[str, object]]:
    """A third each of files, of descriptions, and of diffs with their descriptions."""
    updates = store.rows(f"from int_updates where group_size <= 20 order by update_seq desc limit {QUESTIONS // 3}")
    questions: list[dict[str, object]] = []
    for number, update in enumerate(updates):
        diff = subprocess.run(
            ["git", "show", update["update_id"]], cwd=bench.clone, capture_output=True, check=False
        ).stdout
        questions += [{"files": [files[number % len(files)]]}, {"about": update["subject"]}]
        questions.append({"diff": diff.decode(errors="replace"), "about": update["subject"]})
    return questions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", type=Path)
    parser.add_argument("names", nargs="*", default=["flask", "redis", "curl", "50000x5000"])
    parser.add_argument("--code-maat", type=Path, metavar="JAR")
    parser.add_argument("--graphkeeper", metavar="COMMAND")
    parser.add_argument("--core", action="store_true", help="only building, suggesting and checking")
    args = parser.parse_args()
    for name in args.names:
        with tempfile.TemporaryDirectory() as scratch:
            clone = Path(scratch, "clone")
            if (args.repos / name).is_dir():
                subprocess.run(["git", "clone", "--quiet", "--shared", args.repos / name, clone], check=True)
            else:
                commits, files = map(int, name.split("x"))
                generate(clone, commits, files)
            bench = Bench(clone)
            try:
                measure(bench, Path(scratch), args)
            finally:
                print(f"\n{name}\n\n{bench.table()}", flush=True)


if __name__ == "__main__":
    main()
