import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from coupdate.diagrams import evaluation, training
from coupdate.diagrams.classify import classify_bytes
from coupdate.diagrams.examples import GENERATED, Examples, generated, measure_examples
from coupdate.diagrams.features import feature_names
from coupdate.diagrams.files import SHIPPED_MODEL
from coupdate.diagrams.kinds import KINDS
from coupdate.diagrams.labels import read_labels
from coupdate.diagrams.model import load_model
from coupdate.errors import CoupdateError
from damage import damaged
from diagrams_gathered import manifest
from picture_generator import drawn, tools
from pictures import class_diagram, saved, sequence_diagram


def rows(run, *args, **options):
    return json.loads(run("diagrams", *args, "--format", "json", **options).stdout)


@pytest.fixture
def folder(tmp_path):
    top = tmp_path / "pictures"
    (top / "deep").mkdir(parents=True)
    (top / "a.png").write_bytes(saved(class_diagram()))
    (top / "cut.png").write_bytes(saved(class_diagram())[:900])
    (top / "empty.gif").touch()
    (top / "notes.txt").write_text("BMW is no bitmap, although it starts like one")
    (top / "deep" / "a.png").write_bytes(saved(sequence_diagram(), "JPEG"))
    (top / "deep" / "unnamed").write_bytes(saved(class_diagram(), "WEBP"))
    return top


def test_a_folder_gives_a_row_an_image_and_bad_ones_do_not_stop_it(run, folder):
    found = rows(run, "classify", ".", "a.png", cwd=folder)
    assert [(row["path"], row["is_static_uml"], row["kind"], bool(row["error"])) for row in found] == [
        ("a.png", True, "class", False),
        ("cut.png", None, None, True),
        ("empty.gif", None, None, True),
        ("deep/a.png", False, "sequence", False),
        ("deep/unnamed", True, "class", False),
    ]
    assert not (folder / ".coupdate").exists()


def test_workers_give_the_same_rows(run, folder):
    assert rows(run, "classify", folder, "--jobs", "2") == rows(run, "classify", folder, "--jobs", "1")


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes and names that are not UTF-8")
def test_odd_files_get_rows(run, tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    (tmp_path / "link.png").symlink_to("nowhere")
    (tmp_path / os.fsdecode(b"caf\xe9.png")).write_bytes(saved(class_diagram()))
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(65 << 20)
    assert {row["path"]: row["error"] for row in rows(run, "classify", ".", cwd=tmp_path)} == {
        "caf\\xe9.png": None,
        "huge.png": "the file is over the limit of 64 MiB",
        "link.png": "no such file",
        "pipe.png": "not a regular file",
    }


def test_the_rule_that_fired_and_overlays(run, folder):
    found = rows(run, "classify", folder, "--explain", "--overlay", folder / "marked")
    assert rows(run, "classify", folder, "--explain", "--overlay", folder / "marked") == found
    readable = [row for row in found if not row["error"]]
    assert {row["rule"] for row in readable} <= {row["rule"] for row in rows(run, "rules")}
    assert all(("THEN static UML" in row["rule"]) == row["paper_is_static_uml"] for row in readable)
    assert len({row["overlay"] for row in readable}) == 3
    assert all(Image.open(row["overlay"]).size == (520, 380) for row in readable)


def test_answering_imports_no_learning_or_warehouse_library(folder):
    code = (
        "import sys; from coupdate.cli.main import main;"
        "main(['diagrams', 'classify', '--explain', '.'], standalone_mode=False);"
        "assert not {'sklearn', 'scipy', 'dbt', 'duckdb', 'polars'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=folder, check=True, capture_output=True)


def test_a_trained_model_follows_the_users_labels(run, tmp_path):
    for name, draw in (("uml", sequence_diagram), ("other", class_diagram)):  # the opposite of the shipped model
        (tmp_path / "set" / name).mkdir(parents=True)
        for variant in range(4):
            (tmp_path / "set" / name / f"{variant}.png").write_bytes(saved(draw(variant)))
    (tmp_path / "set" / "uml" / "empty.png").touch()
    (tmp_path / "new.png").write_bytes(saved(sequence_diagram(9)))
    assert "Left out set/uml/empty.png" in run("diagrams", "train", "set", cwd=tmp_path).stderr
    assert not rows(run, "classify", "new.png", cwd=tmp_path)[0]["is_static_uml"]
    assert rows(run, "classify", "new.png", "--model", "diagrams.npz", cwd=tmp_path)[0]["is_static_uml"]
    (tmp_path / "coupdate.toml").write_text('[diagrams]\nmodel = "diagrams.npz"')
    assert rows(run, "classify", "new.png", cwd=tmp_path)[0]["is_static_uml"]


def test_a_damaged_model_is_refused(run, folder):
    model = load_model()
    replace(model, forest=replace(model.forest, children=model.forest.children[::-1])).save(folder / "loop.npz")
    replace(model, text_weights=np.ones(3)).save(folder / "short.npz")
    for name in ("loop.npz", "short.npz", "a.png", GENERATED):
        result = run("diagrams", "classify", "a.png", "--model", name, cwd=folder, status=2)
        assert "not a usable diagram model" in result.stderr


def test_labels_as_a_spreadsheet_saves_them(tmp_path):
    (tmp_path / "labels.csv").write_text("File;Kind;Label\r\na.png;Use case;\r\nx\\b.png;;TRUE\r\n", "utf-16")
    assert [label[:3] for label in read_labels(tmp_path)] == [
        (tmp_path / "a.png", False, "use_case"),
        (tmp_path / "x" / "b.png", True, ""),
    ]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("file,kind\na.png,klass", "'klass' is not one of"),
        ("file,kind,is_static_uml\na.png,class,0", "must be 1 for class"),
        ("file,kind\na.png,class\na.png,state", "differently"),
        ("file,size\na.png,3", "each row needs"),
        ("file,kind\na.png,class", "found 1 and 0"),
        (None, "has no label"),
    ],
)
def test_bad_labels_name_the_cause(run, folder, table, cause):
    if table:
        (folder / "labels.csv").write_text(table)
    assert cause in run("diagrams", "train", folder, status=2).stderr


@given(damaged(b"file,kind,is_static_uml,fold\na.png,class,1,x\ndeep/b.png,Use case,,y\nc.png,,no,y\n"))
def test_damaged_labels_give_labels_or_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "labels.csv"
    path.write_bytes(data)
    # None of the images is there, so labels that can be read end in a message too, before anything is learned.
    with pytest.raises(CoupdateError, match=r"labels\.csv: |found 0 and 0"):
        measure_examples(read_labels(path))


@given(st.data())
def test_a_model_with_damaged_bytes_is_refused_or_answers_as_before(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("model") / "model.npz"
    path.write_bytes(data.draw(damaged(SHIPPED_MODEL.read_bytes())))
    picture = saved(class_diagram().reduce(4))
    try:
        assert classify_bytes(picture, path) == classify_bytes(picture)
    except CoupdateError as error:
        assert "not a usable diagram model" in str(error)


def test_the_papers_experiments_are_balanced_and_score_each_image_once():
    truth = np.arange(100) < 30
    samples = set()
    for splits in evaluation.balanced_experiments(truth, 10):
        scored = np.concatenate([test for _, test in splits])
        assert (len(splits), len(scored), len(set(scored)), truth[scored].sum()) == (10, 60, 60, 30)
        assert all(sorted([*train, *test]) == sorted(scored) for train, test in splits)
        samples.add(frozenset(scored))
    assert len(samples) == 10
    with pytest.raises(CoupdateError, match="one class has 5"):
        next(evaluation.balanced_experiments(truth[25:], 1))


def test_labels_that_cannot_be_learned_score_no_better_than_chance(monkeypatch):
    """Each image has three equal copies, so one that leaked into training would give its label away."""
    monkeypatch.setattr(training, "generated", lambda: [column[::10] for column in generated()])
    rng = np.random.default_rng(0)
    features = rng.integers(0, 256, (200, 1, len(feature_names())), np.uint8).repeat(3, axis=1)
    folds = np.array(["a", "b"] * 100)
    examples = Examples(features, rng.random((200, 8)), rng.random(200) < 0.5, np.full(200, ""), folds)
    for row in evaluation.evaluate(examples, protocols=["folds"], jobs=1):
        assert row["images"] == 200
        assert row["balanced_accuracy"] < 0.62


def test_a_fold_that_holds_a_whole_class_is_refused():
    truth = np.arange(6) < 2
    examples = Examples(np.zeros((6, 1, 1)), np.zeros((6, 8)), truth, np.full(6, ""), np.array(list("aaabbc")))
    with pytest.raises(CoupdateError, match="Fold 'a' holds every image of one class"):
        evaluation.evaluate(examples, protocols=["folds"])


def test_evaluate_runs_both_protocols(run, tmp_path):
    lines = ["file,kind,fold"]
    for kind, draw in (("class", class_diagram), ("sequence", sequence_diagram)):
        for variant in range(10):
            (tmp_path / f"{kind}{variant}.png").write_bytes(saved(draw(variant).reduce(2)))
            lines.append(f"{kind}{variant}.png,{kind},{variant // 5}")
    (tmp_path / "labels.csv").write_text("\n".join(lines))
    found = rows(run, "evaluate", tmp_path, "--method", "part", "--experiments", "2", "--jobs", "1")
    assert [(row["protocol"], row["experiment"]) for row in found] == [
        *(("paper", name) for name in ("1", "2", "mean")),
        ("folds", "all"),
    ]
    assert all(row["images"] == 20 and row["accuracy"] > 0.85 for row in found)


def test_no_gathered_repository_or_image_is_in_both_splits():
    train, test = manifest("train"), manifest("test")
    assert {row["kind"] for row in train + test} == set(KINDS)
    for column in ("repository", "blob_id"):
        assert not {row[column] for row in train} & {row[column] for row in test}


def test_the_generated_examples_match_todays_features():
    with np.load(GENERATED) as arrays:
        assert tuple(arrays["feature_names"]) == feature_names()
        assert set(arrays["kind"]) == set(KINDS)


def test_the_generator_is_seeded_and_draws_every_kind():
    try:
        pictures = [drawn.draw(seed) for seed in range(3 * len(drawn.RECIPES))]
    except CoupdateError as error:
        pytest.skip(str(error))
    assert {kind for kind, _ in pictures} == set(KINDS)
    assert drawn.draw(5) == pictures[5]


@pytest.mark.skipif(not (shutil.which("plantuml") and shutil.which("dot")), reason="needs PlantUML and Graphviz")
def test_plantuml_and_graphviz_accept_the_generated_sources(tmp_path):
    tools.render(tmp_path, len(tools.PLANTUML_KINDS), 2)
    assert len(list(tmp_path.glob("*.png"))) == len(tools.PLANTUML_KINDS) + 2
