"""Reading the text in a picture, with the `ocr` extra."""

import pytest
from PIL import Image

from coupdate.diagrams import ocr
from pictures import class_diagram

pytestmark = pytest.mark.skipif(not ocr.is_installed(), reason="needs the ocr extra")


def test_lines_are_read_with_their_places():
    lines = ocr.read_text(class_diagram().convert("L"))

    texts = [line.text.replace(" ", "") for line in lines]
    assert {"Shape", "Circle", "Polygon", "+area():float"} <= set(texts)
    shape = lines[texts.index("Shape")]
    assert 180 < shape.left < 255 < shape.right < 330
    assert 15 < shape.top < 32 < shape.bottom < 50


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (9000, 2), (2, 9000)])
def test_a_blank_picture_of_any_shape_has_no_text(size):
    assert ocr.read_text(Image.new("L", size, "white")) == []
