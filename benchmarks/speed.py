"""Times each command, the API and plain dbt beside the peers: python benchmarks/speed.py $REPOS [NAME]...

A NAME is a clone in $REPOS, or COMMITSxFILES for a generated history. Peers that are not given are left out.
"""

import argparse
import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median

import coupdate
import generated_history
import generated_issues
from coupdate.bundled import bundled
from mcp_client import Client
from timing import BIN, OURS, Bench, Cost

QUESTIONS = 600
SERVER_CALLS = 15
ISSUES = 2_000
MAAT_LOG = "git log HEAD --numstat --date=short --pretty=format:'--%h--%ad--%aN' --no-renames"
AGAINST = {
    "report coupling, from nothing": "graphkeeper build",
    "first build": "code-maat with its log",
    "build, one new commit": "graphkeeper build",
    "first suggest, no warehouse": "code-maat with its log",
    "first check, 30 commits back": "graphkeeper query",
    "check, after a commit": "graphkeeper query",
    **dict.fromkeys(("server: suggest FILE", "server: check", "server: after a commit"), "graphkeeper query"),
    "build, nothing new": "graphkeeper build",
    "suggest FILE": "graphkeeper query",
    "check": "graphkeeper query",
}
READING = (
    *("--help", "evaluate", "validate", "sql 'from files limit 1'", "diagrams classify ."),
    *(f"report {name}" for name in ("soc", "revisions", "group-sizes", "subsystems", "stale-diagrams")),
)


def time_building_and_asking(bench: Bench, scratch: Path, args: argparse.Namespace) -> None:
    for turn in range(3):
        bench.time("report coupling, from nothing", [OURS, "report", "coupling", "--warehouse", scratch / f"{turn}"])
    bench.time("first suggest, no warehouse", [OURS, "suggest", "--about", "Fix", "--warehouse", scratch / "first"])
    if args.code_maat:
        log, jar = shlex.quote(str(scratch / "maat.log")), shlex.quote(str(args.code_maat.resolve()))
        script = f"{MAAT_LOG} > {log} && java -jar {jar} -l {log} -c git2 -a coupling"
        bench.time("code-maat with its log", ["sh", "-c", script])
    bench.time("first build", [OURS, "build"])
    if args.graphkeeper:
        (bench.folder / ".git/info/exclude").write_text(".graphkeeper/\n")
        bench.time("graphkeeper build", [args.graphkeeper, "build", bench.folder, "--no-graphify"], 3)
    bench.time("build, nothing new", [OURS, "build"], 3)

    store = coupdate.Warehouse.locate(start=bench.folder)
    files = busiest_files(store)
    undo_last_edit(bench, files[0])
    for _ in range(9):  # in turns, since a machine's speed drifts
        bench.time("suggest FILE", [OURS, "suggest", files[0]])
        bench.time("check", [OURS, "check"])
        if args.graphkeeper:
            bench.time("graphkeeper query", [args.graphkeeper, "query", "co-change", files[0]])
    bench.time("API, one suggestion", [sys.executable, "-Pc", f"import coupdate; coupdate.suggest([{files[0]!r}])"], 3)
    batch = scratch / "questions.jsonl"
    batch.write_text("".join(f"{json.dumps(question)}\n" for question in _questions(bench, store, files)))
    bench.time(f"suggest --batch, {QUESTIONS} questions", [OURS, "suggest", "--batch", batch, "--top", 20])
    bench.git("reset", "--quiet", "--hard")
    time_other_branch(bench, files[0])
    time_server(bench, files)
    for path in files[:3]:
        bench.time("build, catching up", [OURS, "build"])
        commit_line(bench, path)
        undo_last_edit(bench, files[3])
        bench.time("check, after a commit", [OURS, "check"])
        bench.git("reset", "--quiet", "--hard")
        bench.time("build, one new commit", [OURS, "build"])
    del bench.costs["build, catching up"]


def busiest_files(store: coupdate.Warehouse) -> list[str]:
    rows = store.rows("select path from files where role = 'source' order by updates desc, path")
    return [row["path"] for row in rows]


def undo_last_edit(bench: Bench, path: str) -> None:
    """A real change to ask about."""
    bench.git("checkout", bench.git("log", "-1", "--skip=1", "--format=%H", "--", path).strip(), "--", path)


def commit_line(bench: Bench, path: str) -> None:
    with (bench.folder / path).open("a") as file:
        file.write(f"\n// line_{(bench.folder / path).stat().st_size}\n")
    bench.git("commit", "--quiet", "--message=Add a line", "--", path)
    bench.git("update-ref", "refs/remotes/origin/HEAD", "HEAD")  # as if pushed, so it is no part of the next change


def time_other_branch(bench: Bench, path: str) -> None:
    bench.git("switch", "--quiet", "--create", "older", "HEAD~30")
    undo_last_edit(bench, path)
    for _ in range(3):
        shutil.rmtree(coupdate.Warehouse.locate(start=bench.folder).parsed_blobs, ignore_errors=True)
        bench.time("first check, 30 commits back", [OURS, "check"])
    bench.git("switch", "--quiet", "--discard-changes", "-")


def time_server(bench: Bench, files: list[str]) -> None:
    """Medians. No question is asked twice."""
    seconds = defaultdict(list)
    with Client(bench.folder) as client:
        client.call("suggest", files=files[:1])
        for path in files[:SERVER_CALLS]:
            seconds["server: suggest FILE"].append(client.seconds("suggest", files=[path]))
        for path in files[:SERVER_CALLS]:
            undo_last_edit(bench, path)
            seconds["server: check"].append(client.seconds("check"))
            bench.git("reset", "--quiet", "--hard")
        for path, edited in pairwise(files[:6]):
            commit_line(bench, path)
            undo_last_edit(bench, edited)
            seconds["server: after a commit"].append(client.seconds("check"))
            bench.git("reset", "--quiet", "--hard")
        size = client.size()[0]
    bench.costs |= {work: Cost(median(times), math.nan, size) for work, times in seconds.items()}


def _questions(bench: Bench, store: coupdate.Warehouse, files: list[str]) -> list[dict[str, object]]:
    """A third each of files, of descriptions, and of diffs with their descriptions."""
    updates = store.rows(f"from int_updates where group_size <= 20 order by update_seq desc limit {QUESTIONS // 3}")
    questions: list[dict[str, object]] = []
    for number, update in enumerate(updates):
        questions += [{"files": [files[number % len(files)]]}, {"about": update["subject"]}]
        questions.append({"diff": bench.git("show", update["update_id"]), "about": update["subject"]})
    return questions


def time_other_commands(bench: Bench, scratch: Path) -> None:
    def time(command: str) -> None:
        bench.time(command, [OURS, *shlex.split(command)])

    for command in READING:
        time(command)
    store, project = coupdate.Warehouse.locate(start=bench.folder), bundled("dbt_project")
    dbt = [BIN / "dbt", "build", "--project-dir", project, "--profiles-dir", project]
    bench.time("plain dbt build", dbt, COUPDATE_WAREHOUSE=store.folder, DBT_TARGET_PATH=scratch, DBT_LOG_PATH=scratch)
    time("dbt run --select relevant_pairs")
    time("init-dbt analysis")
    time("init-dbt --forget")


def time_issues_and_experiments(bench: Bench) -> None:
    generated_issues.generate(bench.folder / "issues.csv", ISSUES)
    for command in (
        *("issues classify issues.csv", "issues evaluate issues.csv --method default --no-noise"),
        *("build --issues issues.csv", "issues list", "report hotspots", "imports list", "imports remove issues.csv"),
        "experiment 3",
    ):
        bench.time(command, [OURS, *shlex.split(command)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", type=Path)
    parser.add_argument("names", nargs="*", default=["flask", "redis", "curl", "50000x5000"])
    parser.add_argument("--code-maat", type=Path, metavar="JAR")
    parser.add_argument("--graphkeeper", metavar="COMMAND")
    parser.add_argument(
        "--up-to",
        choices=["asking", "dbt", "experiments"],
        default="experiments",
        help="stop after building and asking, or after the reports and dbt",
    )
    args = parser.parse_args()
    os.environ["COUPDATE_BACKGROUND"] = "0"  # a build behind one command would slow the next
    for name in args.names:
        with tempfile.TemporaryDirectory() as folder:
            scratch, bench = Path(folder), Bench(Path(folder, "clone"), AGAINST)
            if (args.repos / name).is_dir():
                subprocess.run(["git", "clone", "--quiet", "--shared", args.repos / name, bench.folder], check=True)
            else:
                generated_history.generate(bench.folder, *map(int, name.split("x")))
            try:
                time_building_and_asking(bench, scratch, args)
                if args.up_to != "asking":
                    time_other_commands(bench, scratch)
                if args.up_to == "experiments":
                    time_issues_and_experiments(bench)
            finally:
                print(f"\n{name}\n\n{bench.table()}", flush=True)


if __name__ == "__main__":
    main()
