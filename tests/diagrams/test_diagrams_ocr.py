"""Reading the text in a picture, with the `ocr` extra."""

import pytest
from PIL import Image, ImageDraw

from coupdate.diagrams import ocr
from pictures import FONT, class_diagram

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


def test_a_sample_is_the_same_whether_or_not_the_other_lines_are_read(monkeypatch):
    monkeypatch.setattr(ocr, "SAMPLE", 4)
    picture = class_diagram().convert("L")

    lines = ocr.read_text(picture)

    assert len(lines) > 4
    assert ocr.read_sample(picture) == ocr.sample(lines) == ocr.sample(reversed(lines))


def test_large_text_is_found_on_a_small_copy_and_placed_in_the_whole_picture():
    picture = class_diagram().convert("L").crop((170, 10, 340, 140)).resize((680, 520), Image.Resampling.LANCZOS)

    title = ocr.read_text(picture)[0]

    assert title.text == "Shape"
    assert 200 < title.left < 340 < title.right < 480


def test_a_line_too_long_to_read_is_passed_over():
    picture = Image.new("L", (4000, 96), "white")
    ImageDraw.Draw(picture).text((10, 10), "Shape\n\n\n" + "endless" * 90, "black", FONT)

    assert [line.text for line in ocr.read_text(picture)] == ["Shape"]
