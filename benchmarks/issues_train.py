"""Rebuilds the shipped issue model: python benchmarks/issues_train.py $DATA/issues"""

from pathlib import Path

import click
import numpy as np
import polars as pl

from coupdate.issues import mixture
from coupdate.issues.classify import read_labelled
from coupdate.issues.corpus import Corpus
from coupdate.issues.labels import BUG
from coupdate.issues.mixture_fitting import Scored, fit_mixtures
from coupdate.issues.shipped import FILE, load_shipped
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
@click.option("--shares-only", is_flag=True, help="Keep the model, and fit only what estimates a share of bugs.")
def main(data: Path, output: Path, shares_only: bool) -> None:
    """Train on the labelled issues in DATA, and on NLBSE'24's training half, never its test half."""
    frames = []
    for path in [*sorted(data.glob("*.parquet")), data / "nlbse24" / "train.parquet"]:
        family = next((name for name, starts in FAMILIES.items() if path.name.startswith(starts)), path.stem)
        frames.append(read_labelled(path).drop_nulls("label").with_columns(family=pl.lit(family)))
    issues = pl.concat(frames)
    if not shares_only:
        train_shipped(issues).save(output)
        click.echo(f"Wrote {output}: {output.stat().st_size:,} bytes, from {issues.height:,} issues.")

    shipped, trackers = load_shipped(output), []
    for frame in frames[:-1]:  # NLBSE was sampled to equal shares, so it says nothing of real ones
        in_order = frame.sort("created_at", "issue_id")
        opinion = shipped.opinion(Corpus(in_order))
        is_bug = (in_order["label"] == BUG).cast(pl.Int64).to_numpy()
        trackers.append(Scored(int(np.bincount(opinion.models).argmax()), opinion.logits, is_bug))
    beside = output.with_name(mixture.FILE.name)
    mixture.save_mixtures(fit_mixtures(trackers, len(shipped.models)), beside)
    click.echo(f"Wrote {beside}, from {len(trackers)} trackers.")


if __name__ == "__main__":
    main()
