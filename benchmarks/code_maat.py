"""Times each of code-maat's analyses from nothing, on a log and on its repository, beside code-maat itself.

    python benchmarks/code_maat.py $REPOS/redis --code-maat code-maat-1.0.1-standalone.jar

On a repository, code-maat's time includes the `git log` that it needs. Nearly all of its own time goes into parsing,
so by default it runs only `summary`, which does nothing else, and every ratio is to that. `--each` runs them all.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

from coupdate.cli.report import ANALYSES
from timing import Bench

_LAYOUTS = {"git2": "--%h--%ad--%aN", "git": "[%h] %aN %ad %s"}  # only the second has messages


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--code-maat", type=Path, metavar="JAR", required=True)
    parser.add_argument("--each", action="store_true", help="run code-maat for every analysis")
    args = parser.parse_args()
    bench, rows = Bench(args.repository, {}), []

    def cpu(*command: object) -> float:
        bench.costs.clear()
        bench.time("", command)
        return bench.costs[""].cpu

    with tempfile.TemporaryDirectory() as scratch:
        logs = {kind: Path(scratch, f"{kind}.log") for kind in _LAYOUTS}
        listing = ("git", "log", "HEAD", "--numstat", "--date=short", "--no-renames")
        logging = min(cpu(*listing, f"--pretty=format:{_LAYOUTS[kind]}", f"--output={logs[kind]}") for kind in logs)
        maat = ("java", "-jar", args.code_maat.resolve())
        least = cpu(*maat, "-l", logs["git2"], "-c", "git2", "-a", "summary")
        for name in ANALYSES:
            kind, asked = ("git", ("-a", name, "-e", "(?i)fix")) if name == "messages" else ("git2", ("-a", name))
            on_log = (*asked, "-l", logs[kind], "-c", kind)
            theirs = cpu(*maat, *on_log) if args.each else least
            ours, warehouse = (sys.executable, "-m", "coupdate", "report"), Path(scratch, "warehouse")
            from_log, from_git = cpu(*ours, *on_log), cpu(*ours, *asked, "--warehouse", warehouse)
            shutil.rmtree(warehouse)
            rows.append([name, from_log, from_log / theirs, from_git, from_git / (theirs + logging)])
    print(f"CPU seconds. git log: {logging:.1f}. code-maat's summary: {least:.1f}.")
    print(tabulate(rows, ["analysis", "log", "ratio", "repository", "ratio"], "github", ".2f"))


if __name__ == "__main__":
    main()
