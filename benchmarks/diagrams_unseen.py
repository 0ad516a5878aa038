"""Scores the image classifier on the repositories that it has never seen, by shapes alone and with the ocr extra.

    python benchmarks/diagrams_unseen.py CLONES

CLONES/OWNER/NAME is a clone of each repository of the split `test` in diagrams_gathered.csv.
"""

import tempfile
import time
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import confusion_matrix

from coupdate.diagrams import ocr
from coupdate.diagrams.classify import classify_paths
from coupdate.diagrams.labels import Label
from diagrams_gathered import gather

RESAMPLES = 2000


def score(labels: list[Label], model: Path | None, with_text: bool) -> str:
    start = time.process_time()
    rows = classify_paths([label.file for label in labels], model, with_text=with_text, jobs=1)
    seconds = (time.process_time() - start) / len(labels)
    _, truth, kinds, folds = map(np.array, zip(*labels, strict=True))
    said = np.array([bool(row["is_static_uml"]) for row in rows])
    tables = np.array([confusion_matrix(truth[folds == f], said[folds == f], labels=[0, 1]) for f in np.unique(folds)])
    # One repository's images are alike, so the interval resamples whole repositories.
    resampled = tables[np.random.default_rng(0).integers(len(tables), size=(RESAMPLES, len(tables)))].sum(axis=1)
    low, high = np.quantile((resampled.diagonal(axis1=1, axis2=2) / resampled.sum(axis=2)).mean(axis=1), [0.025, 0.975])
    (rejected, mistaken), (missed, found) = tables.sum(axis=0)
    balanced = (found / (found + missed) + rejected / (rejected + mistaken)) / 2
    return (
        f"balanced accuracy {balanced:.1%} ({low:.1%} to {high:.1%}), missed {missed} of {found + missed}, "
        f"mistook {mistaken} of {rejected + mistaken}, right kind {np.mean(kinds == [r['kind'] for r in rows]):.1%}, "
        f"{1000 * seconds:.0f} ms of CPU an image"
    )


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--model", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="In place of the shipped one."
)
def main(clones: Path, model: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        labels = gather(clones, "test", Path(folder))
        print(f"{len(labels)} images from {len({label.fold for label in labels})} repositories")
        print("shapes alone:", score(labels, model, with_text=False))
        if ocr.is_installed():
            print("with text:", score(labels, model, with_text=True))


if __name__ == "__main__":
    main()
