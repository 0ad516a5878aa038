"""Rebuilds the shipped image model, and the generated examples that it and `diagrams train` learn from.

    python benchmarks/diagrams_model.py $DATA CLONES

CLONES/OWNER/NAME is a clone of each repository of the split `train` in diagrams_gathered.csv.
Needs the ocr extra, PlantUML, Graphviz and the fonts listed in docs/diagrams.md.
"""

import tempfile
from dataclasses import replace
from pathlib import Path
from zlib import crc32

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

from coupdate.diagrams import ocr
from coupdate.diagrams.arrays import Floats
from coupdate.diagrams.examples import GENERATED, Examples, measure_examples
from coupdate.diagrams.files import SHIPPED_MODEL
from coupdate.diagrams.images import decode
from coupdate.diagrams.labels import Label, read_labels
from coupdate.diagrams.model import DOUBT, text_inputs
from coupdate.diagrams.training import fit_default, train
from coupdate.parallel import each
from diagrams_gathered import gather
from picture_generator.collection import generate

FOLDS = 4


def unseen_logits(examples: Examples) -> Floats:
    """What the first stage says of each image when it has not learned from that image's repository."""
    folds = np.array([(int(fold) if fold.isdigit() else crc32(fold.encode())) % FOLDS for fold in examples.fold])
    logits = np.zeros(len(folds))
    for left_out in (folds == fold for fold in range(FOLDS)):
        logits[left_out] = fit_default(examples.take(~left_out)).logits(examples.features[left_out, 0])
    return logits


def read_sample(file: Path) -> list[ocr.TextLine]:
    return ocr.read_sample(decode(file.read_bytes()))


def fit_text_weights(labels: list[Label], logits: Floats, jobs: int | None) -> Floats:
    """The second stage learns from the images about which the first is in doubt."""
    doubtful = np.flatnonzero(np.abs(logits) < DOUBT)
    texts = each(read_sample, [labels[at].file for at in doubtful], len(doubtful), "Reading text", jobs, per_worker=8)
    inputs = [text_inputs(logits[at], lines) for at, lines in zip(doubtful, texts, strict=True)]
    regression = LogisticRegression(C=10, fit_intercept=False, class_weight="balanced", max_iter=2000)
    return np.asarray(regression.fit(inputs, [labels[at].is_static_uml for at in doubtful]).coef_[0])


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--jobs", type=click.IntRange(1), help="Worker processes.")
def main(data: Path, clones: Path, jobs: int | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        labels = [*read_labels(data / "images"), *gather(clones, "train", Path(folder))]
        generate(GENERATED, jobs)
        examples = measure_examples(labels, jobs)
        if len(examples.kind) < len(labels):
            raise click.ClickException("Every image must be readable.")
        text_weights = fit_text_weights(labels, unseen_logits(examples), jobs)
    replace(train(examples), text_weights=text_weights).save(SHIPPED_MODEL)


if __name__ == "__main__":
    main()
