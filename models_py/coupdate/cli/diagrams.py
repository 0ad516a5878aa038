"""`coupdate diagrams`."""

from pathlib import Path

import click

from coupdate.api import Codebase
from coupdate.cli.options import EXISTING_FILE, format_option, warehouse_option
from coupdate.progress import note

EXISTING = click.Path(exists=True, path_type=Path)

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 64), metavar="N", help="Worker processes.  [default: as the work and cores allow]"
)
model_option = click.option(
    "--model", type=EXISTING_FILE, help="A model from `diagrams train`.  [default: diagrams.model, or the shipped one]"
)


@click.group("diagrams")
def command() -> None:
    """Find UML class and component diagrams among images."""


@command.command()
@click.argument("paths", nargs=-1, required=True, type=EXISTING, metavar="PATH...")
@click.option("--explain", is_flag=True, help="Also give the verdict of the paper's rules, and the rule that fired.")
@click.option(
    "--no-text", is_flag=True, help="Go by shapes alone, as without the ocr extra. Quicker, and less accurate."
)
@click.option(
    "--overlay",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Draw each image's segments and rectangles into this folder.",
)
@model_option
@jobs_option
@warehouse_option
@format_option
def classify(
    paths: tuple[Path, ...],
    explain: bool,
    no_text: bool,
    overlay: Path | None,
    model: Path | None,
    jobs: int | None,
    warehouse: Path | None,
    output_format: str,
) -> None:
    """Say which images, in files or folders, are static UML diagrams."""
    from coupdate.cli.output import print_rows

    diagrams = Codebase(warehouse=warehouse).diagrams
    rows = diagrams.classify(paths, explain=explain, text=not no_text, overlays=overlay, model=model, jobs=jobs)
    print_rows(rows, output_format, None if rows else ("path", "is_static_uml", "probability", "kind", "error"))
    if not rows:
        note("Found no PNG, JPEG, GIF, BMP, TIFF or WebP image.")
    elif failed := sum(row["error"] is not None for row in rows):
        note(f"{failed} of {len(rows)} images could not be read; the column `error` says why.")


@command.command()
@click.argument("folder", type=EXISTING)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="diagrams.npz",
    show_default=True,
    help="Where to save the model.",
)
@jobs_option
@warehouse_option
def train(folder: Path, output: Path, jobs: int | None, warehouse: Path | None) -> None:
    """Learn a model from a folder of labelled images.

    FOLDER holds a labels.csv (file, and kind or is_static_uml), or subfolders named by kind or `uml` and `other`.
    """
    Codebase(warehouse=warehouse).diagrams.train(folder, output, jobs=jobs)
    note(f"Saved {output}. To use it, pass --model, or set `model` under [diagrams] in coupdate.toml.")


@command.command()
@click.argument("folder", type=EXISTING)
@click.option(
    "--method",
    "methods",
    type=click.Choice(["default", "part", "perceptron"]),
    multiple=True,
    help="Our boosted trees, or one of the paper's two learners. Repeatable.  [default: all]",
)
@click.option(
    "--protocol",
    "protocols",
    type=click.Choice(["paper", "folds"]),
    multiple=True,
    help="The paper's balanced experiments of ten folds, or the folds in labels.csv.  [default: all that apply]",
)
@click.option("--experiments", type=click.IntRange(1, 100), default=10, show_default=True, help="For `paper`.")
@jobs_option
@warehouse_option
@format_option
def evaluate(
    folder: Path,
    methods: tuple[str, ...],
    protocols: tuple[str, ...],
    experiments: int,
    jobs: int | None,
    warehouse: Path | None,
    output_format: str,
) -> None:
    """Cross-validate on a folder of labelled images, laid out as for `train`."""
    from coupdate.cli.output import print_rows

    diagrams = Codebase(warehouse=warehouse).diagrams
    rows = diagrams.evaluate(folder, methods=methods, protocols=protocols, experiments=experiments, jobs=jobs)
    print_rows(rows, output_format)


@command.command()
@model_option
@warehouse_option
@format_option
def rules(model: Path | None, warehouse: Path | None, output_format: str) -> None:
    """Print the IF-THEN rules that the paper's method learned."""
    from coupdate.cli.output import print_rows

    print_rows(Codebase(warehouse=warehouse).diagrams.rules(model), output_format)
