import random
import shutil
from types import SimpleNamespace

import pytest
import streamlit
from app_pages import COUPLED, HOSTILE_FILE, HOSTILE_TEXT
from PIL import Image

from coupdate import Codebase
from coupdate.contracts import validation
from coupdate.settings.app import WAREHOUSE_VARIABLE
from coupdate.warehouse.record import HeldRepository, read_record
from coupdate.warehouse.store import Warehouse
from pictures import class_diagram, saved
from repos import Repo, amend_record, build

TOPICS = ("billing", "search", "login")
BUG = "The {} crashes with an exception,It fails with a null pointer error. It worked before."
FEATURE = "Add an option to the {},It would be nice to support themes. Please add a setting."


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Three folders whose files change together, a pair that always does, a diagram, and text that is not to be run.

    After four first commits, each cites the next issue. Odd issues are bugs, and all but the first say so.
    """
    folder, chance = tmp_path_factory.mktemp("app"), random.Random(0)
    repo = Repo(folder / "shop")
    modules = {topic: [f"{topic}/{topic}_{number}.py" for number in range(1, 6)] for topic in TOPICS}
    for topic, own in modules.items():
        repo.commit({path: f"def {path.split('/')[1][:-3]}():\n    pass\n" for path in own}, f"Add {topic}")
    repo.write({"billing/classes.png": saved(class_diagram()), "logo.png": saved(Image.radial_gradient("L"))})
    repo.touch(*COUPLED, HOSTILE_FILE, message="Start")
    issues = ["id,title,body,type,created"]
    for number in range(1, 91):
        topic = TOPICS[number % 3]
        kind = "bug" if number % 2 and number > 1 else "feature"
        words = f"{HOSTILE_TEXT},{HOSTILE_TEXT}" if number == 90 else (BUG if number % 2 else FEATURE).format(topic)
        issues.append(f"{number},{words},{kind},{repo.clock.date()}")
        files = COUPLED if number % 5 == 1 else chance.sample(modules[topic], 3)
        if number >= 88:
            repo.touch(HOSTILE_FILE, "login/login_1.py", message=f"{HOSTILE_TEXT} #{number}")
        else:
            repo.touch(*files, message=f"Work on {topic}, fixes #{number}")
    repo.write({"coupdate.toml": '[components]\nmoney = "billing/"\nhelp = "manual/"\n[teams]\nall = "dev"\n'})
    (folder / "issues.csv").write_text("\n".join(issues))
    return SimpleNamespace(repo=repo, warehouse=build(repo.path, issues=[folder / "issues.csv"]))


@pytest.fixture
def shown(project, monkeypatch):
    """The warehouse that the app opens. Tests leave it unchanged."""
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(project.warehouse.folder))
    return project.warehouse


@pytest.fixture
def downloads(monkeypatch):
    """By file name, the functions that make what the pages offer for download."""
    offered, button = {}, streamlit.download_button

    def offer(label, data, file_name, *args, **named):
        offered[file_name] = data
        return button(label, data, file_name, *args, **named)

    monkeypatch.setattr(streamlit, "download_button", offer)
    return offered


@pytest.fixture(scope="session")
def copy_to(project):
    def copy_to(folder):
        warehouse = Warehouse(shutil.copytree(project.warehouse.folder, folder))
        with warehouse.write(project.warehouse.settings()) as draft, draft.connect() as con:
            home, head = str(project.repo.path), read_record(con).heads[""]
            amend_record(con, home=home, repositories=(HeldRepository("", (home,), head),))
        return warehouse

    return copy_to


@pytest.fixture
def copy(copy_to, tmp_path, monkeypatch):
    """A warehouse that the app opens and the test may change."""
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(tmp_path / "copy"))
    return copy_to(tmp_path / "copy")


@pytest.fixture(scope="session")
def experimented(copy_to, tmp_path_factory):
    """Experiment 3 repeats related pairs, so it has too few unrelated ones even for 1:1. It has a shorter period."""
    warehouse = copy_to(tmp_path_factory.mktemp("experiments") / "copy")
    experiments = Codebase(warehouse=warehouse).experiments
    experiments.run(["3"], since="2020-01-10", split="2020-03-20")
    experiments.run(["1"], split="2020-03-20")
    return warehouse


@pytest.fixture
def few_suites(monkeypatch):
    """A validation with two suites, which is quicker."""
    few = [suite for suite in validation.load_suites() if suite.meta.table in ("raw.changes", "files")]
    monkeypatch.setattr(validation, "load_suites", lambda: few)
