"""A codebase's images: `Codebase.diagrams`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coupdate.api.codebase import Codebase
from coupdate.api.location import Files
from coupdate.diagrams.classify import Explanation, Verdict, classify_bytes, classify_paths, overlay
from coupdate.diagrams.classify import explain as explain_bytes
from coupdate.diagrams.files import MAX_BYTES as MAX_BYTES
from coupdate.diagrams.files import ImageError as ImageError
from coupdate.diagrams.images import decode
from coupdate.diagrams.model import VERDICTS, load_model
from coupdate.diagrams.paper.attributes import COLOURS as COLOURS
from coupdate.diagrams.paper.attributes import NAMES
from coupdate.errors import CoupdateError
from coupdate.progress import note, working
from coupdate.settings import load_settings

if TYPE_CHECKING:
    from PIL.Image import Image

    from coupdate.diagrams.examples import Examples

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Diagrams:
    """Finds UML class and component diagrams among images. Only `images`, `image` and `code` need a warehouse.

    >>> Codebase().diagrams.classify(["docs/classes.png"])[0]["is_static_uml"]
    True

    Everywhere, `model` is a file from `train`; by default it is the setting `diagrams.model`, or the shipped one.
    `jobs` is the number of worker processes.
    """

    codebase: Codebase

    def classify(
        self,
        paths: Files,
        *,
        explain: bool = False,
        text: bool = True,
        overlays: Path | str | None = None,
        model: Path | str | None = None,
        jobs: int | None = None,
    ) -> Rows:
        """A row for each of the files in `paths`, and for each image under its folders.

        `explain` adds the verdict of the paper's rules. `overlays` is a folder in which to draw the shapes found.
        Without `text`, none is read even if the `ocr` extra is installed.
        """
        folder = Path(overlays) if overlays else None
        return classify_paths(
            map(Path, paths), self.model(model), with_rule=explain, with_text=text, overlays=folder, jobs=jobs
        )

    def classify_image(self, data: bytes) -> Verdict:
        """The verdict on an image file's content, or the reason why it cannot be read."""
        return classify_bytes(data, self.model())

    def explain(self, data: bytes) -> Explanation:
        """What the paper's rules make of an image file's content. Raises `ImageError` if it cannot be read."""
        return explain_bytes(data, self.model())

    @staticmethod
    def picture(data: bytes, *, with_overlay: bool = False) -> Image:
        """An image file's content in RGB. `with_overlay` draws the shapes found on it, in `COLOURS`."""
        return decode(overlay(data) if with_overlay else data, "RGB")

    def rules(self, model: Path | str | None = None) -> Rows:
        """The IF-THEN rules that the paper's method learned."""
        return [
            {"list": number, "position": position, "rule": rule.describe(NAMES, VERDICTS)}
            for number, listed in enumerate(load_model(self.model(model)).rules, 1)
            for position, rule in enumerate(listed, 1)
        ]

    def train(self, folder: Path | str, output: Path | str, *, jobs: int | None = None) -> None:
        """Learn a model from the labelled images in `folder`, and save it as the file `output`."""
        from coupdate.diagrams import training

        output = Path(output)
        if not output.parent.is_dir():
            raise CoupdateError(f"There is no folder {output.parent} to save the model in.")
        examples = self._examples(folder, jobs)
        with working("Learning"):
            training.train(examples).save(output)
        note(f"Learned from {len(examples.kind)} images, {examples.is_static_uml.sum()} of them static UML.")

    def evaluate(
        self,
        folder: Path | str,
        *,
        methods: Sequence[str] = (),
        protocols: Sequence[str] = (),
        experiments: int = 10,
        jobs: int | None = None,
    ) -> Rows:
        """Cross-validate on the labelled images in `folder`.

        `methods` are some of `default`, `part` and `perceptron`, and `protocols` some of `paper` and `folds`; by
        default all that apply. `experiments` is how often the paper's protocol is repeated.
        """
        from coupdate.diagrams import evaluation

        examples = self._examples(folder, jobs)
        return evaluation.evaluate(examples, methods or evaluation.METHODS, protocols, experiments, jobs)

    def images(self) -> Rows:
        """Every image in the warehouse, the likeliest diagrams first."""
        from coupdate.reports.stale_diagrams import images

        return images(self.codebase.opened())

    def image(self, path: str) -> bytes:
        """The content of the image at `path`, as it was when the warehouse was built."""
        from coupdate.diagrams.repository import image_bytes

        return image_bytes(self.codebase.opened(), path)

    def source(self, path: str) -> str:
        """The text of the diagram at `path`, as it was when the warehouse was built."""
        from coupdate.sources import text

        return text.decode(self.image(path))

    def code(self, path: str) -> Rows:
        """The source files that the diagram at `path` may show."""
        from coupdate.reports.stale_diagrams import diagram_code

        return diagram_code(self.codebase.opened(), path)

    def names(self, path: str) -> Rows:
        """The classes and members that the diagram at `path` shows, each with what has become of it in the code."""
        from coupdate.reports.stale_diagrams import diagram_names

        return diagram_names(self.codebase.opened(), path)

    def model(self, given: Path | str | None = None) -> Path | None:
        """The model's file: the `given` one, or else the settings'. None stands for the shipped one."""
        home = self.codebase.settings_folder()
        return Path(given) if given else load_settings(home).diagrams.model_path(home)

    def _examples(self, folder: Path | str, jobs: int | None) -> Examples:
        from coupdate.diagrams.examples import measure_examples
        from coupdate.diagrams.labels import read_labels

        settings = load_settings(self.codebase.settings_folder())
        return measure_examples(read_labels(Path(folder), settings.imports), jobs)
