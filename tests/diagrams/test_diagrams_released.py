"""`released/` has a model from the release's `diagrams train`, some generated pictures, and the release's answers."""

import json
from pathlib import Path

import pytest

from coupdate.diagrams import ocr

RELEASED = Path(__file__).parent / "released"


def test_a_model_from_the_release_gives_the_same_answers_and_has_no_text_read(run, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(ocr, "read_sample", lambda image: pytest.fail("text was read"))

    result = run("diagrams", "classify", ".", "--model", "model.npz", "--format", "json", cwd=RELEASED)

    expected = json.loads((RELEASED / "answers.json").read_text())
    assert json.loads(result.stdout) == [pytest.approx(row) for row in expected]
