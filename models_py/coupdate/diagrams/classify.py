"""Says whether an image is a UML class or component diagram, and of which kind it is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from coupdate.diagrams import ocr
from coupdate.diagrams.features import extract
from coupdate.diagrams.files import ImageError, find_images, read_bytes, shown
from coupdate.diagrams.images import decode
from coupdate.diagrams.model import VERDICTS, load_model
from coupdate.diagrams.paper.attributes import NAMES, attributes, overlay
from coupdate.diagrams.paper.rules import deciding_rule, vote
from coupdate.parallel import each

__all__ = ["Explanation", "Verdict", "classify_bytes", "classify_paths", "explain", "overlay"]


@dataclass(frozen=True)
class Verdict:
    """Either an answer or, for an image that cannot be read, only an error."""

    is_static_uml: bool | None = None
    probability: float | None = None
    kind: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class Explanation:
    """What the paper's method makes of an image. It may disagree with the default, which is more accurate."""

    is_static_uml: bool
    rule: str
    attributes: dict[str, int]


@dataclass(frozen=True)
class Glance:
    """What an image's shapes say, before any text is read."""

    logit: float
    other_kind: str
    static_kind: str
    wants_text: bool


def classify_bytes(data: bytes, model: Path | None = None, *, with_text: bool = True) -> Verdict:
    """With the `ocr` extra and `with_text`, the text decides where the shapes leave doubt."""
    seen = glance(data, model)
    reads = with_text and isinstance(seen, Glance) and seen.wants_text and ocr.is_installed()
    return decide(seen, ocr.read_sample(decode(data)) if reads else None, model)


def glance(data: bytes, model: Path | None = None) -> Glance | str:
    """The first stage, or the reason why the image cannot be read."""
    trained = load_model(model)
    try:
        features = extract(decode(data))[None]
    except ImageError as error:
        return str(error)
    logit = float(trained.logits(features)[0])
    other_kind, static_kind = trained.network.kinds(features, np.array([False, True]))
    return Glance(logit, other_kind, static_kind, trained.wants_text(logit))


def decide(seen: Glance | str, lines: Iterable[ocr.TextLine] | None, model: Path | None = None) -> Verdict:
    """The second stage. `lines` is None if the text was not read."""
    if isinstance(seen, str):
        return Verdict(error=seen)
    logit = seen.logit if lines is None else load_model(model).with_text(seen.logit, ocr.sample(lines))
    probability = float((1 + np.tanh(logit / 2)) / 2)
    is_static = probability >= 0.5
    return Verdict(is_static, probability, seen.static_kind if is_static else seen.other_kind)


def explain(data: bytes, model: Path | None = None) -> Explanation:
    """Raises ImageError if the image cannot be read, as `overlay` does."""
    found, rules = attributes(data), load_model(model).rules
    example = np.array(list(found.values()), float)
    rule = deciding_rule(rules, example).describe(NAMES, VERDICTS)
    return Explanation(bool(vote(rules, example[None]).argmax()), rule, found)


def classify_paths(
    paths: Iterable[Path],
    model: Path | None = None,
    *,
    with_rule: bool = False,
    with_text: bool = True,
    overlays: Path | None = None,
    jobs: int | None = None,
) -> list[dict[str, Any]]:
    """A row for each named file, and for each image under a named folder."""
    load_model(model)  # A bad model is one error, not one an image.
    files = find_images(paths)
    targets: Iterable[Path | None] = [None] * len(files)
    if overlays:
        overlays.mkdir(parents=True, exist_ok=True)
        folder = overlays.resolve()
        files = [file for file in files if not (file.name.endswith(".overlay.png") and file.resolve().parent == folder)]
        targets = _overlay_paths(files, overlays)
    work = partial(_row, model=model, with_rule=with_rule, with_text=with_text)
    per_worker = 25 if with_text and ocr.is_installed() else 100
    return list(each(work, zip(files, targets, strict=True), len(files), "Classifying images", jobs, per_worker))


def _overlay_paths(files: list[Path], folder: Path) -> Iterator[Path]:
    """Images from different folders may share a name."""
    seen: Counter[str] = Counter()
    for file in files:
        name = file.name[:50]
        seen[name.lower()] += 1
        yield folder / f"{name}.{seen[name.lower()]}.overlay.png"


def _row(task: tuple[Path, Path | None], model: Path | None, with_rule: bool, with_text: bool) -> dict[str, Any]:
    file, target = task
    try:
        data = read_bytes(file)
        verdict = classify_bytes(data, model, with_text=with_text)
    except ImageError as error:
        data, verdict = b"", Verdict(error=str(error))
    row = {"path": shown(file), **asdict(verdict)}
    if with_rule:
        found = None if verdict.error else explain(data, model)
        row |= {"paper_is_static_uml": found and found.is_static_uml, "rule": found and found.rule}
    if target:
        if not verdict.error:
            target.write_bytes(overlay(data))
        row["overlay"] = None if verdict.error else shown(target)
    return row
