"""A trained model, as arrays in one .npz file."""

import io
import os
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from coupdate.diagrams.arrays import Bytes, Floats
from coupdate.diagrams.features import feature_names
from coupdate.diagrams.files import MAX_BYTES, SHIPPED_MODEL, read_bytes
from coupdate.diagrams.kinds import KINDS, STATIC_KINDS
from coupdate.diagrams.paper.attributes import NAMES
from coupdate.diagrams.paper.rules import RuleList
from coupdate.errors import CoupdateError
from coupdate.learning.forest import Forest

VERDICTS = ("not static UML", "static UML")


class KindNetwork(NamedTuple):
    """One hidden layer that scores each of KINDS."""

    hidden: NDArray[np.float32]
    hidden_bias: NDArray[np.float32]
    output: NDArray[np.float32]
    output_bias: NDArray[np.float32]

    def kinds(self, features: Bytes, is_static: NDArray[np.bool_]) -> list[str]:
        """The likeliest kind among those that agree with each verdict."""
        scores = np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        agrees = np.isin(KINDS, STATIC_KINDS) == is_static[:, None]
        return [KINDS[best] for best in np.where(agrees, scores, -np.inf).argmax(axis=1)]


@dataclass(frozen=True)
class Model:
    forest: Forest
    network: KindNetwork
    rules: list[RuleList]  # the paper's, to explain with

    def probabilities(self, features: Bytes) -> Floats:
        return (1 + np.tanh(self.forest.logits(features) / 2)) / 2

    def save(self, path: Path) -> None:
        rules = np.frombuffer(msgspec.json.encode(self.rules), np.uint8)
        save_arrays(path, {"rules": rules, **self.forest.to_arrays("forest_"), **self.network._asdict()})


def save_arrays(path: Path, arrays: dict[str, Any]) -> None:
    """Write arrays with the names of the features that they depend on, replacing the file only once complete."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, feature_names=feature_names(), **arrays)
        draft.replace(path)
    except OSError as error:
        raise CoupdateError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        draft.unlink(missing_ok=True)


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
        if tuple(arrays["feature_names"]) != feature_names():
            raise ValueError("another version of coupdate made it")
        network = KindNetwork(*(arrays[name] for name in KindNetwork._fields))
        rules = msgspec.json.decode(arrays["rules"].tobytes(), type=list[RuleList])
        return _checked(Model(Forest.from_arrays(arrays, "forest_"), network, rules))
    except Exception as error:  # Zip, NumPy and JSON each have their own ways to fail.
        raise CoupdateError(f"{path} is not a usable diagram model ({error}). Train it again.") from None


def _checked(model: Model) -> Model:
    """A model can come with a clone, so make sure that answering ends and stays within its arrays."""
    forest, features = model.forest, len(feature_names())
    nodes = np.arange(len(forest.value))[:, None]
    sound = (
        forest.children.shape == (len(nodes), 2)
        and forest.feature.shape == forest.threshold.shape == forest.value.shape
        and forest.roots.size <= len(nodes) <= 100_000
        and ((forest.children >= nodes) & (forest.children < len(nodes))).all()
        and ((forest.feature >= 0) & (forest.feature < features)).all()
        and np.isfinite(forest.value).all()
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
    model.network.kinds(blank, model.probabilities(blank).reshape(1) > 0.5)
    return model
