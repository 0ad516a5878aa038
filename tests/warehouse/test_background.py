"""The build that a question starts."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import msgspec
import pytest
from filelock import FileLock

from coupdate import Codebase
from coupdate.bundled import PACKAGE
from coupdate.git import Repository
from coupdate.pipeline import background
from coupdate.pipeline.background import attempt, catch_up, lag, take_failure
from coupdate.pipeline.request import Request
from coupdate.ranking.training import learn
from coupdate.settings import load_settings
from coupdate.warehouse.record import Stage
from repos import Repo


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("built"))
    for turn in range(8):
        repo.touch("a.c", f"b{turn % 2}.c")
    export = tmp_path_factory.mktemp("exports") / "issues.csv"
    export.write_text("id,title,type\n1,It crashes,bug\n")
    Codebase(repo.path).build(issues=[export])
    return repo


@pytest.fixture
def project(built, tmp_path):
    return Repo(shutil.copytree(built.path, tmp_path / "project"), init=False)


@pytest.fixture
def started(monkeypatch):
    """Turns the background on, and lists the processes that it starts."""
    for name in (background.SWITCH, *background.CI_VARIABLES):
        monkeypatch.delenv(name, raising=False)
    children = []

    class Listed(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            if background.__name__ in command:
                children.append(self)

    monkeypatch.setattr(subprocess, "Popen", Listed)
    # On a busy machine, a build at the lowest priority would hardly move.
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("hurried")))
    yield children
    for child in children:
        child.kill()
        child.wait()


def store_of(repo):
    return Codebase(warehouse=repo.path / ".coupdate").warehouse


def ask(repo, store=None):
    """What follows an answer."""
    store = store or store_of(repo)
    head = repo.git("rev-parse", "HEAD")
    catch_up(store, store.record(), {Repository.open(repo.path): head}, load_settings(repo.path))


def is_due(repo, **changed):
    store = store_of(repo)
    if "head" in changed:
        changed["repositories"] = (msgspec.structs.replace(store.record().repositories[0], head=changed.pop("head")),)
    record = msgspec.structs.replace(store.record(), **changed)
    head = repo.git("rev-parse", "HEAD")
    return lag.is_due(store.folder, record, {Repository.open(repo.path): head}, load_settings(repo.path))


def advance(repo, commits=lag.MOST_COMMITS + 1, name="a.c"):
    for _ in range(commits):
        head = repo.touch(name)
    return head


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_draft(store, child):
    wait_until(lambda: (store.folder / "warehouse.draft").exists() or child.poll() is not None)
    assert child.poll() is None


def test_an_up_to_date_warehouse_starts_no_process_at_all(project, started, monkeypatch):
    store, repository = store_of(project), Repository.open(project.path)
    record = store.record()
    monkeypatch.setattr(subprocess, "Popen", None)
    catch_up(store, record, {repository: record.heads[""]}, load_settings(project.path))
    assert take_failure(store) is None


def test_what_makes_a_build_due(project):
    assert is_due(project, stage=Stage.INDEXED)
    assert is_due(project, inputs="")
    assert is_due(project, head="1" * 40)
    project.write({"coupdate.toml": "[check]\nfalse_alarm_rate = 0.1\n"})
    assert not is_due(project)
    project.write({"coupdate.toml": "[history]\ngroup_size_limit = 5\n"})
    assert is_due(project)
    project.write({"coupdate.toml": None})
    advance(project, lag.MOST_COMMITS)
    assert not is_due(project)
    advance(project, 1)
    assert is_due(project)
    project.git("reset", "--hard", "HEAD~25")
    project.commit({f"many/{number}.c": "" for number in range(lag.MOST_FILES)})
    assert is_due(project)


def test_going_back_and_flipping_between_branches_start_nothing(project, monkeypatch):
    project.git("branch", "release")
    main = advance(project)
    project.git("checkout", "release")
    project.commit({"coupdate.toml": "[history]\ngroup_size_limit = 5\n"})
    release = advance(project, name="fix.c")
    for branch in ("main", "release", "main", "main~35", "release"):
        project.git("checkout", branch)
        assert not is_due(project, head=main)

    monkeypatch.setattr(lag, "SECONDS_TO_FOLLOW", 100)
    os.utime(project.path / ".coupdate/warehouse.background.away", (time.time() - 200,) * 2)
    assert is_due(project, head=main)  # the work has moved there for good
    project.git("checkout", "main")
    assert not is_due(project, head=main)
    project.git("checkout", "release")
    assert not is_due(project, head=main)

    project.git("checkout", "main")
    assert is_due(project, head=f"{release}~30")  # built on a short branch, and main has moved far on


@pytest.mark.parametrize("variable", ["CI=true", "JENKINS_URL=somewhere", "COUPDATE_BACKGROUND=0", None])
def test_it_can_be_off(project, started, monkeypatch, variable):
    project.write(
        {"coupdate.toml": f"[history]\ngroup_size_limit = 5\n[background]\nenabled = {str(bool(variable)).lower()}"}
    )
    if variable:
        monkeypatch.setenv(*variable.split("="))
    ask(project)
    assert not started


def test_one_process_catches_up_and_keeps_the_imports(project, started, monkeypatch):
    trap = "open(__file__ + '.ran', 'w')"
    project.commit({"msgspec.py": trap, "coupdate/__init__.py": trap, "sitecustomize.py": trap})
    head, store, repository = advance(project), store_of(project), Repository.open(project.path)
    record = store.record()
    with FileLock(store.folder / "warehouse.lock"):  # as an explicit build does
        ask(project)
        assert not started
    with monkeypatch.context() as hook:
        hook.chdir(project.path)
        hook.setenv("PYTHONPATH", os.pathsep.join([".", "", str(project.path), os.environ["PYTHONPATH"]]))
        for name in ("GIT_DIR", "GIT_INDEX_FILE"):
            hook.setenv(name, "elsewhere")
        hook.setenv("CI", "false")
        is_drafting = False  # asked later than that, the build could end first, and the next one would be no rival
        while not started or started[0].poll() is None:
            if not is_drafting and store.record() == record:
                is_drafting = any(store.folder.glob("*.draft"))
                catch_up(store, record, {repository: head}, load_settings(project.path))
            assert take_failure(store) is None
            time.sleep(0.2)
    ask(project)
    assert [child.returncode for child in started] == [0]
    assert (store.record().heads[""], store.record().stage) == (head, Stage.LEARNED)
    assert store.rows("select title from raw.issues") == [{"title": "It crashes"}]
    assert not [*project.path.rglob("*.ran"), *store.folder.glob("*.json"), *store.folder.glob("*.draft")]
    assert not Codebase(project.path).build()


def test_it_has_the_lowest_priority_holds_no_pipe_and_gives_way_to_a_build(project, started, monkeypatch):
    head, store = advance(project), store_of(project)
    script = (
        "import sys, coupdate; from coupdate.pipeline.background import catch_up; here = coupdate.Codebase('.');"
        "store = here.warehouse; catch_up(store, store.record(), {here.checkout(): sys.argv[1]}, store.settings())"
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(PACKAGE.parent), os.environ["PYTHONPATH"]]))
    monkeypatch.setenv("PRIORITY_FILE", str(store.folder / "priority"))
    before = store.version()
    done = subprocess.run([sys.executable, "-c", script, head], cwd=project.path, capture_output=True, check=True)
    assert (done.stdout, done.stderr) == (b"", b"")
    wait_until((store.folder / "warehouse.draft").exists)
    assert (store.folder / "priority").read_text() == "19"
    with store.write():
        assert store.version() == before  # it did not run to its end
    assert take_failure(store) is None


def test_a_failure_is_reported_once_and_not_retried_at_once(project, started, run, monkeypatch):
    advance(project)
    store = store_of(project)
    (store.folder / "warehouse.draft").write_text("in the way")
    ask(project)
    started[0].wait()
    ask(project, store)
    said = run("sql", "select 1", cwd=project.path).stderr
    assert "in the background failed" in said
    assert "File exists" in said
    assert run("sql", "select 1", cwd=project.path).stderr == ""
    ask(project)
    assert len(started) == 1

    (store.folder / "warehouse.draft").unlink()
    monkeypatch.setattr(attempt, "SECONDS_TO_RETRY", 0)
    ask(project)
    wait_for_draft(store, started[1])
    started[1].send_signal(signal.SIGKILL)
    started[1].wait()
    assert "was killed" in take_failure(store)
    assert take_failure(store) is None


@pytest.mark.parametrize(("deleted", "has_begun"), [(".coupdate", False), (".coupdate", True), (".", True)])
def test_what_is_deleted_stays_deleted(project, started, tmp_path, deleted, has_begun):
    advance(project)
    store = store_of(project)
    ask(project)
    if has_begun:
        wait_for_draft(store, started[0])
    (project.path / deleted).resolve().rename(tmp_path / "bin")
    shutil.rmtree(tmp_path / "bin")
    started[0].wait()
    assert not (project.path / deleted).exists()


def test_a_writer_says_so_when_it_has_to_wait(project, capsys):
    store = store_of(project)
    lock = FileLock(store.folder / "warehouse.lock", thread_local=False)
    lock.acquire()
    writer = threading.Thread(target=lambda: Codebase(project.path).dbt.forget_project())
    writer.start()
    wait_until(lambda: "Waiting for another build" in capsys.readouterr().err)
    lock.release()
    writer.join()
    assert not store.wanted_marker.exists()


def test_only_an_explicit_build_runs_the_analysts_project_and_neither_trains_twice(project, run, tmp_path, monkeypatch):
    codebase, unasked = Codebase(project.path), Request(runs_analyst=False)
    run("init-dbt", tmp_path / "mine", cwd=project.path)
    (tmp_path / "mine/models/counted.sql").write_text(
        "{{ config(materialized='table') }} select count(*) as files from {{ ref('files') }}"
    )
    codebase.build()
    assert not codebase.refresh(unasked)

    monkeypatch.setattr(learn, "train", None)  # the history is too short for a commit to move a window
    project.touch("new.c")
    assert codebase.refresh(unasked)
    assert not codebase.refresh(unasked)
    assert codebase.rows("from counted") == [{"files": 3}]

    copy = Repo(shutil.copytree(project.path, tmp_path / "unpacked"), init=False)
    copy.touch("a.c")
    assert Codebase(copy.path).refresh(unasked)

    assert codebase.build()
    assert codebase.rows("from counted") == [{"files": 4}]
    assert not codebase.build()
