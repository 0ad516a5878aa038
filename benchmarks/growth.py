"""Shows how the main commands grow with the history: python benchmarks/growth.py FOLDER [COMMITSxFILES]...

The generated histories stay in FOLDER, with their warehouses, since the largest takes minutes to write.
"""

import argparse
import os
import shutil
from pathlib import Path

import coupdate
import generated_history
from speed import busiest_files, commit_line, undo_last_edit
from timing import OURS, Bench


def time_history(bench: Bench) -> None:
    store = coupdate.Warehouse.locate(start=bench.folder)
    for work, command in (("report coupling, from nothing", ["report", "coupling"]), ("first build", ["build"])):
        shutil.rmtree(store.folder, ignore_errors=True)
        bench.time(work, [OURS, *command])
    files = busiest_files(store)
    commit_line(bench, files[1])
    bench.time("build, one new commit", [OURS, "build"])
    undo_last_edit(bench, files[0])
    bench.time("suggest FILE", [OURS, "suggest", files[0]], 3)
    bench.time("check", [OURS, "check"], 3)
    bench.git("reset", "--quiet", "--hard")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sizes", nargs="*", default=["5000x500", "50000x5000", "500000x50000"])
    args = parser.parse_args()
    os.environ["COUPDATE_BACKGROUND"] = "0"
    for size in args.sizes:
        bench = Bench(args.folder / size, {})
        if not bench.folder.exists():
            generated_history.generate(bench.folder, *map(int, size.split("x")))
        time_history(bench)
        print(f"\n{size}\n\n{bench.table()}", flush=True)


if __name__ == "__main__":
    main()
