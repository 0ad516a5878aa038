import json

import pytest

from coupdate.diagrams import classify, landing, model_version, ocr, repository
from coupdate.errors import CoupdateError
from coupdate.reports.stale_diagrams import diagram_code, images
from coupdate.settings import Settings
from coupdate.settings.diagrams import DiagramSettings
from coupdate.sources.job import Job
from coupdate.warehouse.store import Warehouse
from pictures import class_diagram, saved, sequence_diagram
from repos import Repo

ORDERS = saved(class_diagram(1))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("project"))
    repo.touch("core/order.py", "core/line.py", "core/old.py", "pay/src/card.py", "web/view.py", "pay/tests/test_a.py")
    repo.commit({"docs/order.png": ORDERS, "core/order.py": "class Order: ...", "core/old.py": "class Old: ..."})
    repo.commit({"pay/etc/model": saved(class_diagram(2), "GIF"), "docs/whole.png": saved(class_diagram(3))})
    repo.commit({"docs/flow.png": saved(sequence_diagram()), "docs/copy.png": saved(sequence_diagram())})
    repo.commit({"docs/cut.png": ORDERS[:500], "lib.bin": b"\0\1\2"})
    repo.touch("core/order.py", "core/line.py")
    repo.touch("pay/src/card.py", "pay/tests/test_a.py")
    repo.touch("core/order.py", message="Reformat everything")
    repo.rename("docs/order.png", "docs/uml/order.png")
    repo.rename("core/order.py", "core/orders.py")
    repo.commit({"core/old.py": None})
    repo.touch("web/view.py")
    repo.commit({"web/view.png": saved(class_diagram(4))})
    return repo


@pytest.fixture(scope="module")
def report(project, run):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        result = run("report", "stale-diagrams", "--format", "json", cwd=project.path)
    assert "The text of 4 picture(s) was not read" in result.stderr
    found = json.loads(result.stdout)
    return {row["path"]: row for row in found}


@pytest.fixture
def warehouse(project, report):
    return Warehouse.locate(start=project.path)


def test_diagrams_whose_code_changed_most_come_first(report):
    assert [(path, row["link"], row["updates_since"]) for path, row in report.items()] == [
        ("docs/uml/order.png", "history", 2),
        ("pay/etc/model", "beside", 1),
        ("web/view.png", "beside", 0),
        ("docs/whole.png", "repository", 4),
    ]


def test_moves_and_reformatting_count_for_nothing_but_a_deletion_counts(report):
    row = report["docs/uml/order.png"]
    assert row["drawn_at"].startswith("2020-01-03")
    assert row["code"] == ["core/old.py", "core/orders.py"]
    assert (row["changed_files"], row["deleted_files"], row["days_behind"]) == (2, 1, 9)


def test_a_diagram_in_a_module_gets_its_code_without_the_tests(warehouse):
    assert [row["file"] for row in diagram_code(warehouse, "pay/etc/model")] == ["pay/src/card.py"]


def test_a_diagram_newer_than_its_code_is_not_behind(report):
    assert report["web/view.png"]["days_behind"] == 0


def test_changes_nearby_give_no_verdict(report):
    assert {(row["is_stale"], row["verdict"]) for row in report.values()} == {(None, "unknown")}


def test_every_image_has_a_prediction_or_an_error(warehouse):
    found = {row["path"]: row for row in images(warehouse)}
    assert len(found) == 7
    assert found["docs/copy.png"]["kind"] == found["docs/flow.png"]["kind"] == "sequence"
    assert "truncated" in found["docs/cut.png"]["error"]


def test_an_images_bytes_come_from_git(warehouse):
    assert repository.image_bytes(warehouse, "docs/uml/order.png") == ORDERS
    with pytest.raises(CoupdateError, match="no image"):
        repository.image_bytes(warehouse, "web/view.py")


def test_a_blob_is_classified_once_for_each_model(warehouse, monkeypatch):
    seen, real = [], classify.glance
    monkeypatch.setattr(ocr, "is_installed", lambda: False)  # as when the warehouse was built
    monkeypatch.setattr(classify, "glance", lambda data, model: seen.append(data) or real(data, model))
    with warehouse.write() as draft, draft.connect() as con:
        job = Job(con, Settings(), warehouse.repositories())
        landing.land(job, warehouse.folder)
        assert not seen
        con.execute("update learned.image_blobs set model = 'older'")
        landing.land(job, warehouse.folder)
        assert len(seen) == len(set(seen)) == 6


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(CoupdateError, match=r"diagrams\.model names"):
        model_version(Settings(diagrams=DiagramSettings(model="gone.npz")), tmp_path)
