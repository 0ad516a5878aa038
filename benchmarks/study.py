"""Prints the table of docs/experiments.md that sets the thesis's conclusions against a warehouse's stored results.

python benchmarks/study.py WAREHOUSE
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import polars as pl

from coupdate.study.protocols import PROTOCOLS
from coupdate.study.results import results
from coupdate.warehouse.store import Warehouse

# What the thesis concludes (table 4.47), the measure that it speaks of, and the sweep that it finds lower than another.
CLAIMS = [
    ("A group size of 20 beats no limit", "distance", "1", "2"),
    ("The same with repeated pairs", "distance", "3", "4"),
    ("Repeating Relevant pairs helps", "distance", "3", "1"),
    ("The tree beats 1R", "distance", "3", "5"),
    ("Multi-copy noise removal helps a little", "distance", "6 multi-copy", "3"),
    ("Single-copy removal gives smaller trees", "tree_size", "6 single-copy", "3"),
    ("Discretising gives smaller trees", "tree_size", "8", "3"),
    ("Removing noise after it, smaller still", "tree_size", "9", "8"),
    ("Method 2 is slightly better than method 1", "distance", "12", "9"),
    ("Comment words beat syntax", "distance", "14", "3"),
    ("Unknown comment words hurt", "distance", "14", "13"),
    ("Report words beat syntax by far", "distance", "16", "3"),
    ("Unknown report words hurt", "distance", "16", "15"),
    ("Syntax improves comment words", "distance", "17", "14"),
    ("Syntax improves report words a little", "distance", "18", "16"),
    ("Comments beside reports give larger trees", "tree_size", "16", "19"),
    ("The union of all words is worse than reports", "distance", "16", "20"),
    ("So is the union of used words", "distance", "16", "21"),
]


def compare(frame: pl.DataFrame, measure: str, lower: str, higher: str) -> str:
    """The two means over the ratios, and at how many ratios the claim holds."""
    both = frame.filter(sweep=lower).join(frame.filter(sweep=higher), on="ratio")
    if both.is_empty():
        return "not run"
    one, other = both[measure].to_numpy(), both[f"{measure}_right"].to_numpy()
    wins, digits = int((one < other).sum()), 3 if measure == "distance" else 0
    verdict = "holds" if 3 * wins >= 2 * len(one) else "mixed" if 3 * wins > len(one) else "fails"
    return f"**{verdict}** ({wins}/{len(one)}): {one.mean():.{digits}f}, {other.mean():.{digits}f}"


def scores(frame: pl.DataFrame, sweep: str) -> str:
    rows = frame.filter(sweep=sweep, ratio=50).select("precision", "recall", "f_measure").rows()
    return " / ".join(f"{share:.1%}" for share in rows[0]) if rows else "not run"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warehouse", type=Path)
    frame = pl.DataFrame(results(Warehouse(parser.parse_args().warehouse)), infer_schema_length=None)
    frame = frame.with_columns(sweep=pl.format("{} {}", "experiment", "variant").str.strip_chars())

    def line(heads: list[str], cell: Callable[..., str], *args: str) -> None:
        cells = [cell(frame.filter(protocol=protocol), *args) for protocol in PROTOCOLS]
        print("|", " | ".join(heads + cells), "|")

    for claim, measure, lower, higher in CLAIMS:
        line([claim, f"{measure.replace('_', ' ')}: {lower} < {higher}"], compare, measure, lower, higher)
    print()
    for sweep in frame.filter(ratio=50)["sweep"].unique(maintain_order=True):
        line([sweep], scores, sweep)


if __name__ == "__main__":
    main()
