"""Scores the search for cut-off lines on real commits: each whole, and with one run of its edits left out.

    python benchmarks/broken.py REPO[@REV]... [--changes 300] [--details FILE]

A run is a leftover when it removes the last uses of a name that the commit also removes elsewhere. Each of those is
left out in turn, and so is one run that is drawn at random.
"""

import argparse
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from typing import Any

from tabulate import tabulate

from coupdate.git import Repository
from coupdate.ranking.answering.question import Question
from coupdate.ranking.broken.edits import WORD, Block, FileEdit, read_edits
from coupdate.ranking.broken.search import findings
from coupdate.ranking.broken.tree import Tree
from coupdate.sources.git.pending import Pending, TooManyFilesError

UNFINISHED = ("changed_call", "missing_import", "missing_definition", "missing_prototype", "unused_addition")
MOST_FILES = 20
NEAR = 10  # lines; edits up to twice this far apart are one run


def runs_of(edit: FileEdit) -> list[list[Block]]:
    runs: list[list[Block]] = []
    for block in edit.blocks:
        if not runs or block.old_start - runs[-1][-1].old_start - len(runs[-1][-1].old) > 2 * NEAR:
            runs.append([])
        runs[-1].append(block)
    return runs


def any_run(tree: Tree, seed: str) -> Iterator[tuple[FileEdit, list[Block], float, list[str]]]:
    runs = [(edit, run) for edit in tree.edits if edit.path == edit.old_path for run in runs_of(edit)]
    if len(runs) > 1:
        yield *random.Random(seed).choice(runs), 1, []


def leftover_runs(tree: Tree) -> Iterator[tuple[FileEdit, list[Block], float, list[str]]]:
    """Each with the chance that it is the one left out, and its names."""
    runs = [
        (edit, run) for edit in tree.edits for run in (runs_of(edit) if edit.path == edit.old_path else [edit.blocks])
    ]
    words = [{word for block in run for line in block.old for word in WORD.findall(line)} for _, run in runs]
    added = {word for edit in tree.edits for line in edit.added.values() for word in WORD.findall(line)}
    shared = {word for word in set().union(*words) - added if sum(word in some for some in words) > 1}
    names = {word for word in shared if len(word) > 2 and ("_" in word or word[1:] != word[1:].lower())}
    tree.search(names)
    size = sum(edit.path == edit.old_path for edit, _ in runs)
    for (edit, run), some in zip(runs, words, strict=True):
        if edit.path == edit.old_path and (gone := sorted(name for name in some & names if not tree.hits(name))):
            yield edit, run, 1 / size, gone


def ask(repository: Repository, start: str) -> tuple[Tree, list[Any], float]:
    pending = Pending(repository)
    tree = Tree(pending, read_edits(Question(diff=pending.diff(start, MOST_FILES))))
    started = time.perf_counter()
    return tree, list(findings(tree)), time.perf_counter() - started


def replay(source: str, revision: str, count: int, folder: Path) -> Iterator[dict[str, Any]]:
    subprocess.run(["git", "clone", "-q", "--shared", "--no-checkout", source, folder], check=True)
    repository = Repository.open(folder)
    commits = repository.git("rev-list", "--first-parent", f"-{count + 1}", revision).split()[::-1]
    for start, commit in pairwise(commits):
        repository.git("read-tree", "-u", "--reset", commit)
        try:
            tree, found, seconds = ask(repository, start)
        except TooManyFilesError:
            continue
        yield {"commit": commit, "found": found, "seconds": seconds}
        for edit, run, weight, names in [*list(leftover_runs(tree))[:6], *any_run(tree, commit)]:
            file = folder / (edit.path or "")
            whole = file.read_bytes()
            file.write_text("\n".join(FileEdit(None, None, run).undone(tree.lines(edit.path or ""))), "utf-8")
            first = run[0].new_start
            last = first + run[-1].old_start + len(run[-1].old) - run[0].old_start
            wanted = edit.path, first - NEAR, last + NEAR
            yield {
                "commit": commit,
                "found": ask(repository, start)[1],
                "wanted": wanted,
                "weight": weight,
                "names": names,
            }
            file.write_bytes(whole)


def figures(rows: list[dict[str, Any]]) -> dict[str, float]:
    unfinished = [row for row in rows if any(one.kind in UNFINISHED for one in row["found"])]
    rows = [row | {"found": [one for one in row["found"] if one.kind not in UNFINISHED]} for row in rows]
    whole, short = [row for row in rows if "wanted" not in row], [row for row in rows if row.get("names")]
    noisy = {row["commit"] for row in unfinished if "wanted" not in row}
    noticed = [row for row in unfinished if row.get("names") == [] and row["commit"] not in noisy]

    def is_caught(row: dict[str, Any]) -> bool:
        path, first, last = row["wanted"]
        return any(one.path == path and first <= one.line <= last for one in row["found"][:3])

    def has_likely(row: dict[str, Any]) -> bool:
        return bool(row["found"]) and row["found"][0].level == "likely"

    right = sum(row["weight"] for row in short if has_likely(row) and is_caught(row))
    seconds = sorted(row["seconds"] for row in whole)
    return {
        "changes": len(whole),
        "blocked": mean(any(one.level == "broken" for one in row["found"]) for row in whole),
        "warned": mean(bool(row["found"]) for row in whole),
        "leftovers": len(short),
        "caught": sum(row["weight"] for row in short if is_caught(row)) / (sum(row["weight"] for row in short) or 1),
        "likely is right": right / (sum(row.get("weight", 1) for row in whole + short if has_likely(row)) or 1),
        "called unfinished": len(noisy) / len(whole),
        "noticed": len(noticed) / (sum(row.get("names") == [] for row in rows) or 1),
        "median ms": 1000 * median(seconds),
        "95th ms": 1000 * seconds[len(seconds) * 95 // 100],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repos", nargs="+", metavar="REPO[@REV]")
    parser.add_argument("--changes", type=int, default=300)
    parser.add_argument("--details", type=Path, help="write every question and what was found here, as JSON")
    args = parser.parse_args()
    results = {}
    for spec in args.repos:
        source, _, revision = spec.partition("@")
        with tempfile.TemporaryDirectory() as scratch:
            results[Path(source).name] = list(replay(source, revision or "HEAD", args.changes, Path(scratch, "clone")))
    if args.details:
        args.details.write_text(json.dumps(results), "utf-8")
    print(tabulate([{"": name, **figures(rows)} for name, rows in results.items()], "keys", floatfmt=".3f"))


if __name__ == "__main__":
    main()
