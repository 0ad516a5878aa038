"""How a picture's text changes the verdict. No text is really read here."""

import json
import re

import pytest

from coupdate.diagrams import model, model_version, ocr
from coupdate.diagrams.classify import Glance, decide
from coupdate.diagrams.ocr import TextLine
from coupdate.diagrams.wording import PATTERNS
from coupdate.settings import Settings
from coupdate.warehouse.store import Warehouse
from pictures import class_diagram, saved, sequence_diagram
from repos import Repo

MEMBERS = ["OrderService", "- total : int", "+ addLine(line : Line) : void", "+ isPaid0: boolean", "0..*", "1"] * 3
COLUMNS = ["orders", "PK", "order_id", "FK", "user_id INT", "name VARCHAR(80)", "created_at timestamp"] * 3
MESSAGES = [":Client", "1: ask(key)", "1.1: look(key)", "alt", "[is found]", "2: Show the result"] * 3
PROSE = ["Check the stock", "Is it there?", "Yes", "No", "Send an invoice"] * 3


def placed(texts):
    return [TextLine(text, 0, 20 * row, 100, 20 * row + 15) for row, text in enumerate(texts)]


@pytest.mark.parametrize(
    ("name", "matches", "differs"),
    [
        ("method", "+ run(times : int)", "1: run(times)"),
        ("method", "isPaid0: boolean", "VARCHAR(255)"),
        ("typed", "© total : List<Line>", "Updated: 12:30"),
        ("compound name", "① OrderService", "Order service"),
        ("multiplicity", "0..*", "0.25"),
        ("static keyword", "<<interface>>", "User interface"),
        ("message", "2.1: save()", "2.15"),
        ("SQL", "id BIGINT", "id : int"),
    ],
)
def test_the_patterns_tell_similar_lines_apart(name, matches, differs):
    assert re.search(PATTERNS[name], matches)
    assert not re.search(PATTERNS[name], differs)


@pytest.mark.parametrize(
    ("logit", "texts", "kind"),
    [
        (-2, MEMBERS, "class"),
        (2, COLUMNS, "other_diagram"),
        (2, MESSAGES, "other_diagram"),
        (2, PROSE, "other_diagram"),
    ],
)
def test_text_overturns_a_doubtful_verdict(logit, texts, kind):
    seen = Glance(logit, "other_diagram", "class", wants_text=True)

    assert decide(seen, None).is_static_uml == (logit > 0)
    assert decide(seen, placed(texts)).is_static_uml == (logit < 0)
    assert decide(seen, placed(texts)).kind == kind


@pytest.fixture
def reads(monkeypatch):
    """The pictures whose text is read. Each has more lines than a sample."""
    pictures = []
    lines = placed([*MEMBERS, *PROSE, *MEMBERS])
    monkeypatch.setattr(ocr, "is_installed", lambda: True)
    monkeypatch.setattr(ocr, "read_text", lambda image: pictures.append(image) or lines)
    monkeypatch.setattr(ocr, "read_sample", lambda image: ocr.sample(ocr.read_text(image)))
    return pictures


def test_text_is_read_only_in_doubt_and_unless_it_is_declined(run, tmp_path, reads, monkeypatch):
    (tmp_path / "a.png").write_bytes(saved(class_diagram()))

    run("diagrams", "classify", tmp_path)
    monkeypatch.setattr(model, "DOUBT", 100)
    run("diagrams", "classify", tmp_path, "--no-text")
    assert not reads

    run("diagrams", "classify", tmp_path)
    assert len(reads) == 1


def test_a_build_reads_a_picture_once_and_agrees_with_classify(run, tmp_path, reads, monkeypatch):
    monkeypatch.setattr(model, "DOUBT", 100)
    repo = Repo(tmp_path)
    repo.commit(
        {"a.png": saved(class_diagram()), "b.png": saved(sequence_diagram()), "copy.png": saved(class_diagram())}
    )

    run("report", "stale-diagrams", cwd=repo.path)

    assert len(reads) == 2
    rows = json.loads(run("diagrams", "classify", ".", "--format", "json", cwd=repo.path).stdout)
    built = Warehouse.locate(start=repo.path).rows("select path, probability from image_predictions order by path")
    assert built == [{"path": row["path"], "probability": pytest.approx(row["probability"], rel=1e-9)} for row in rows]


def test_installing_the_extra_has_the_images_classified_again(tmp_path, monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    without = model_version(Settings(), tmp_path)
    monkeypatch.setattr(ocr, "is_installed", lambda: True)

    assert model_version(Settings(), tmp_path) != without
