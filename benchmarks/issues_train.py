"""Rebuilds the shipped issue model: python benchmarks/issues_train.py $DATA/issues"""

from pathlib import Path

import click
import polars as pl

from coupdate.issues.classify import read_labelled
from coupdate.issues.shipped import FILE
from coupdate.issues.shipping import train_shipped

# Trackers that share people, products or issue forms, by the start of their file's name. Any other stands alone.
FAMILIES = {
    "appcelerator": ("alloy", "appc", "titanium"),
    "jquery": ("jquery",),
    "open robotics": ("drcsim", "sdformat", "subt"),
    "nlbse": ("train", "bitcoin"),
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), default=FILE)
def main(data: Path, output: Path) -> None:
    """Train on the labelled issues in DATA, and on NLBSE'24's training half, never its test half."""
    frames = []
    for path in [*sorted(data.glob("*.parquet")), data / "nlbse24" / "train.parquet"]:
        family = next((name for name, starts in FAMILIES.items() if path.name.startswith(starts)), path.stem)
        frames.append(read_labelled(path).drop_nulls("label").with_columns(family=pl.lit(family)))
    issues = pl.concat(frames)
    train_shipped(issues).save(output)
    click.echo(f"Wrote {output}: {output.stat().st_size:,} bytes, from {issues.height:,} issues.")


if __name__ == "__main__":
    main()
