"""Scores two versions of coupdate with `live.py` on a repository in each language, and prints them side by side.

    python benchmarks/languages.py LIVE_PY CLONES --before COMMAND --after COMMAND --results DIR [--changes 300]

CLONES holds the repositories below, under their names. A figure that is already in DIR is not measured again.
"""

import argparse
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate


class Sample(NamedTuple):
    repository: str  # on GitHub
    revision: str


# The shipped models learned from none of these. The line model did learn from sinatra, so rack stands for Ruby.
SAMPLES = {
    "Ruby": Sample("rack/rack", "8bf4eb07"),
    "PHP": Sample("slimphp/Slim", "038fd571"),
    "Kotlin": Sample("square/okhttp", "1682d9bac"),
    "Swift": Sample("Alamofire/Alamofire", "7595cbcf"),
    "Scala": Sample("typelevel/cats", "7f2dce516"),
    "shell": Sample("nvm-sh/nvm", "b17550a"),
    "dbt": Sample("fivetran/dbt_github", "48ceaa5"),
}
MEASURES = ("locate", "places", "files", "caught", "leftover", "named", "noticed", "false", "blocked")


def measured(live: Path, spec: str, command: str | None, changes: int, stored: Path) -> dict[str, float]:
    if command and not stored.exists():
        options = ["--command", command, "--changes", str(changes), "--json", str(stored)]
        subprocess.run([sys.executable, live, *options, spec], check=True, stdout=sys.stderr)
    return dict(json.loads(stored.read_text("utf-8"))["mean"]["coupdate"]) if stored.exists() else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("live", type=Path, metavar="LIVE_PY")
    parser.add_argument("clones", type=Path, metavar="CLONES")
    parser.add_argument("--before", metavar="COMMAND", help="how to start the earlier version")
    parser.add_argument("--after", metavar="COMMAND", help="how to start the later one")
    parser.add_argument("--results", type=Path, required=True, metavar="DIR")
    parser.add_argument("--changes", type=int, default=300)
    parser.add_argument("--only", nargs="+", choices=SAMPLES, default=list(SAMPLES))
    args = parser.parse_args()
    args.results.mkdir(parents=True, exist_ok=True)
    rows = []
    for language in args.only:
        name = SAMPLES[language].repository.partition("/")[2]
        spec = f"{args.clones / name}@{SAMPLES[language].revision}"
        for side, command in (("before", args.before), ("after", args.after)):
            stored = args.results / f"{name}-{args.changes}-{side}.json"
            if figures := measured(args.live, spec, command, args.changes, stored):
                shown = ["-" if math.isnan(figures[one]) else f"{figures[one]:.3f}" for one in MEASURES]
                rows.append([f"{language}, {name}", side, *shown])
    print(tabulate(rows, ["", "", *MEASURES], "github", disable_numparse=True))


if __name__ == "__main__":
    main()
