"""One drawn picture for each seed."""

from random import Random

from PIL import Image

from picture_generator import artwork, classes, components, dynamic, overviews, screens
from picture_generator.canvas import Canvas

RECIPES = (
    *[("class", classes.class_diagram)] * 14,
    *[("component", components.component_diagram)] * 4,
    *[("sequence", dynamic.sequence_diagram)] * 2,
    ("use_case", dynamic.use_case_diagram),
    ("activity", dynamic.activity_diagram),
    ("state", dynamic.state_diagram),
    ("other_diagram", dynamic.flowchart),
    ("other_diagram", classes.database_diagram),
    *[("other_diagram", dynamic.block_diagram)] * 3,
    *[("other_diagram", overviews.overview)] * 3,
    *[("not_a_diagram", artwork.artwork)] * 3,
    *[("not_a_diagram", screens.panel)] * 2,
    *[("not_a_diagram", screens.window)] * 2,
    ("not_a_diagram", screens.web_page),
    ("not_a_diagram", screens.editor),
    ("not_a_diagram", screens.dashboard),
)


def draw(seed: int) -> tuple[str, Image.Image]:
    kind, recipe = RECIPES[seed % len(RECIPES)]
    canvas = Canvas(Random(seed))
    recipe(canvas)
    return kind, canvas.image
