"""A trained model, as arrays in one .npz file."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from coupdate.diagrams.arrays import Bytes, Floats, Mask
from coupdate.diagrams.features import feature_names
from coupdate.diagrams.files import MAX_BYTES, SHIPPED_MODEL, read_bytes
from coupdate.diagrams.kinds import KINDS, STATIC_KINDS
from coupdate.diagrams.ocr import TextLine
from coupdate.diagrams.paper.attributes import NAMES
from coupdate.diagrams.paper.rules import RuleList
from coupdate.diagrams.wording import measure_wording
from coupdate.errors import CoupdateError
from coupdate.learning.forest import Forest
from coupdate.saving import save_whole

VERDICTS = ("not static UML", "static UML")
DOUBT = 6.5  # Text is read where the logit is within this of zero. Beyond it, the shapes were almost never wrong.
MAX_LOGIT = 20
_IS_STATIC = np.isin(KINDS, STATIC_KINDS)


class KindNetwork(NamedTuple):
    """One hidden layer that scores each of KINDS."""

    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    def scores(self, features: Bytes) -> Floats:
        known = features[:, : len(self.hidden)]  # An older model knows only the first features.
        return np.asarray(np.maximum(known @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias, float)

    def kinds(self, features: Bytes, is_static: Mask) -> list[str]:
        """The likeliest kind among those that agree with each verdict."""
        agrees = is_static[:, None] == _IS_STATIC
        return [KINDS[best] for best in np.where(agrees, self.scores(features), -np.inf).argmax(axis=1)]

    def logits(self, features: Bytes) -> Floats:
        """For the static kinds against the others."""
        scores = self.scores(features)
        static, other = (np.logaddexp.reduce(scores[:, kinds], axis=1) for kinds in (_IS_STATIC, ~_IS_STATIC))
        return np.asarray(np.clip(static - other, -MAX_LOGIT, MAX_LOGIT))


@dataclass(frozen=True)
class Model:
    forest: Forest
    network: KindNetwork
    rules: list[RuleList]  # the paper's, to explain with
    network_share: float = 0  # its part in the verdict; the rest is the forest's
    text_weights: Floats | None = None  # for `text_inputs`; a model without them has no text read

    def logits(self, features: Bytes) -> Floats:
        share = self.network_share
        return (1 - share) * self.forest.logits(features) + share * self.network.logits(features)

    def wants_text(self, logit: float) -> bool:
        return self.text_weights is not None and abs(logit) < DOUBT

    def with_text(self, logit: float, lines: Sequence[TextLine]) -> float:
        return logit if self.text_weights is None else float(text_inputs(logit, lines) @ self.text_weights)

    def save(self, path: Path) -> None:
        rules = np.frombuffer(msgspec.json.encode(self.rules), np.uint8)
        arrays = {"rules": rules, "network_share": self.network_share, **self.network._asdict()}
        text = {} if self.text_weights is None else {"text_weights": self.text_weights}
        save_arrays(path, arrays | text | self.forest.to_arrays("forest_"))


def text_inputs(logit: float, lines: Sequence[TextLine]) -> Floats:
    """What the second stage weighs: a constant, the first stage's verdict, and the wording."""
    return np.append([1, logit], measure_wording(lines))


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    """Write arrays with the names of the features that they depend on, replacing the file only once complete."""
    content = io.BytesIO()
    np.savez_compressed(content, feature_names=feature_names(), **arrays)
    try:
        save_whole(path, content.getvalue())
    except OSError as error:
        raise CoupdateError(f"Cannot write {path}: {error.strerror}.") from None


def load_model(path: Path | None = None) -> Model:
    """The model in a file, or the shipped one."""
    path = path or SHIPPED_MODEL
    if not path.is_file():
        raise CoupdateError(f"There is no model at {path}. `coupdate diagrams train` makes one.")
    return _load(path.absolute(), path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> Model:
    try:
        content = io.BytesIO(read_bytes(path))
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_BYTES:
            raise ValueError("it unpacks to too much")
        content.seek(0)
        arrays = dict(np.load(content, allow_pickle=False))
        if (names := tuple(arrays["feature_names"])) != feature_names()[: len(names)]:
            raise ValueError("another version of coupdate made it")
        network = KindNetwork(*(arrays[name] for name in KindNetwork._fields))
        rules = msgspec.json.decode(arrays["rules"].tobytes(), type=list[RuleList])
        forest, share = Forest.from_arrays(arrays, "forest_"), float(arrays.get("network_share", 0))
        return _checked(Model(forest, network, rules, share, arrays.get("text_weights")), len(names))
    except Exception as error:  # Zip, NumPy and JSON each have their own ways to fail.
        raise CoupdateError(f"{path} is not a usable diagram model ({error}). Train it again.") from None


def _checked(model: Model, features: int) -> Model:
    """A model can come with a clone, so make sure that answering ends and stays within its arrays."""
    forest = model.forest
    nodes = np.arange(len(forest.value))[:, None]
    sound = (
        forest.children.shape == (len(nodes), 2)
        and forest.feature.shape == forest.threshold.shape == forest.value.shape
        and forest.roots.size <= len(nodes) <= 100_000
        and ((forest.children >= nodes) & (forest.children < len(nodes))).all()
        and ((forest.feature >= 0) & (forest.feature < features)).all()
        and np.isfinite(forest.value).all()
        and len(model.network.hidden) == features
        and 0 <= model.network_share <= 1
        and model.rules
        and all(rules and not rules[-1].conditions for rules in model.rules)
        and all(
            len(rule.counts) == 2
            and sum(rule.counts) > 0
            and all(0 <= c.attribute < len(NAMES) for c in rule.conditions)
            for rules in model.rules
            for rule in rules
        )
    )
    if not sound:
        raise ValueError("its trees or rules are damaged")
    blank = np.zeros((1, features), np.uint8)
    if not np.isfinite(model.with_text(model.logits(blank).item(), [])):
        raise ValueError("its weights are damaged")
    return model
