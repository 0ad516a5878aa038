"""dbt as an analyst runs it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import coupdate
from coupdate.bundled import bundled
from repos import Repo, pairs_of


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("project"))
    repo.touch("a.c", "b.c", message="{{ 1 / 0 }} '; drop table files; --")
    repo.touch("a.c", "b.c", "c.c")
    for turn in range(20):
        repo.touch("d.c", f"e{turn % 3}.c")
    repo.commit({"coupdate.toml": "[history]\ngroup_size_limit = 2\nexclude_messages = [\"{{ x }}' or ''='\"]"})
    coupdate.build(repo.path)
    return repo


def test_plain_dbt_passes_its_tests_and_gives_the_same_marts(project, tmp_path):
    warehouse = coupdate.Warehouse(shutil.copytree(project.path / ".coupdate", tmp_path / "w"))
    before = pairs_of(warehouse)
    places = {
        "COUPDATE_WAREHOUSE": warehouse.folder,
        "DBT_TARGET_PATH": tmp_path / "target",
        "DBT_LOG_PATH": tmp_path / "logs",
    }
    for command in (["build"], ["docs", "generate"]):
        dbt = [Path(sys.executable).with_name("dbt"), *command, "--quiet"]
        done = subprocess.run(dbt, cwd=bundled("dbt_project"), env=os.environ | places, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout
    assert pairs_of(warehouse) == before
    assert before["a.c", "b.c"] == 1
    assert ("a.c", "c.c") not in before
    nodes = json.loads((tmp_path / "target/manifest.json").read_text())["nodes"].values()
    assert [node["name"] for node in nodes if node["resource_type"] == "model" and not node["description"]] == []


def test_an_analysts_models_and_seeds_outlive_a_rebuild(project, run, tmp_path):
    repo = Repo(shutil.copytree(project.path, tmp_path / "copy"), init=False)
    run("init-dbt", tmp_path / "mine", cwd=repo.path)
    (tmp_path / "mine/seeds/path_patterns.csv").write_text("role,priority,pattern\ntest,1,^b\n")
    (tmp_path / "mine/models/related.sql").write_text(
        "{{ config(materialized='table') }} select file from {{ ref('pair_relevance') }}"
    )
    repo.touch("new.c", "a.c")
    run("build", cwd=repo.path)
    warehouse = coupdate.Warehouse.locate(start=repo.path)
    assert warehouse.rows("select path from files where role = 'test'") == [{"path": "b.c"}]
    assert {"first_file": "a.c", "second_file": "new.c", "updates": 1} in warehouse.rows("from busiest_pairs")
    assert {"file": "new.c"} in warehouse.rows("from related")

    elsewhere = shutil.copytree(repo.path, tmp_path / "unpacked")
    assert "register it again" in run("build", cwd=elsewhere, status=2).stderr

    (tmp_path / "mine/models/broken.sql").write_text("select nothing from nowhere")
    written = warehouse.file.stat().st_mtime_ns
    run("dbt", "run", "--select", "broken", cwd=repo.path, status=1)
    assert warehouse.file.stat().st_mtime_ns == written
    run("dbt", "run", "--select", "busiest_pairs", cwd=repo.path)
    assert warehouse.file.stat().st_mtime_ns > written
