"""The images that we gathered from public repositories, as `diagrams_gathered.csv` lists them. They are model-labelled.

A repository is wholly in the split `train`, which the shipped model learns from, or in `test`, which only scores it.
"""

import csv
from itertools import groupby
from pathlib import Path

from coupdate.diagrams.files import MAX_BYTES
from coupdate.diagrams.kinds import STATIC_KINDS
from coupdate.diagrams.labels import Label
from coupdate.errors import CoupdateError
from coupdate.git import Repository

MANIFEST = Path(__file__).with_suffix(".csv")


def manifest(split: str) -> list[dict[str, str]]:
    with MANIFEST.open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if row["split"] == split]


def gather(clones: Path, split: str, folder: Path) -> list[Label]:
    """Copy a split's images into `folder`, from the clones at `clones`/OWNER/NAME. A label's fold is its repository."""
    labels = []
    for name, rows in groupby(manifest(split), key=lambda row: row["repository"]):
        kinds = {row["blob_id"]: row["kind"] for row in rows}
        for blob_id, content in Repository.open(clones / name).blobs(kinds, MAX_BYTES):
            if content is None:
                raise CoupdateError(f"The clone of {name} lacks the blob {blob_id}. Fetch the commit in {MANIFEST}.")
            (folder / blob_id).write_bytes(content)
            labels.append(Label(folder / blob_id, kinds[blob_id] in STATIC_KINDS, kinds[blob_id], name))
    return labels
