"""Bots and reverts: they teach the ranker next to nothing, make nothing older, and are unknown until they happen."""

import numpy as np
import pytest

from coupdate.pipeline import compiled, deriving
from coupdate.pipeline.snapshots import plan_training
from coupdate.ranking import features
from coupdate.ranking.answering.question import Question, stage
from coupdate.warehouse import database, migrations
from coupdate.warehouse.mainline import read_mainline
from repos import Repo, build


def revert(repo, commit, *options, message=None):
    repo.git("revert", "--no-edit", *options, commit)
    if message:
        repo.git("commit", "-q", "--amend", "-m", message)
    return repo.git("rev-parse", "HEAD")


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    repo, named = Repo(tmp_path_factory.mktemp("noise")), {}
    repo.touch(*"abcdefghijklmnop", message="Start")
    named["long ago"] = repo.touch("a", "b", message="Try the lever")
    for turn in range(12):
        repo.touch("c", "d", message=f"Pull the lever {turn}")
    named["first"] = repo.touch("e", "f", message="Speed up")
    named["undo"] = revert(repo, "HEAD")
    named["again"] = revert(repo, "HEAD")
    named["unannounced"] = repo.touch("g", "h", message="Cache it")
    named["by hand"] = revert(repo, "HEAD", message="Stop caching")
    named["squashed"] = repo.touch("i", "j", message="Add a knob (#7)")
    named["by subject"] = repo.touch("i", "j", message='Revert "Add a knob (#7)" (#8)\n\nReverts shop/shop#7')
    named["half"] = repo.touch("k", "l", message="Two things")
    repo.touch("k", message=f"Drop one\n\nThis reverts commit {named['half']}.")
    named["new work"] = repo.touch("k", "l", message="Revert to a plain list when it is short")
    repo.git("checkout", "-qb", "side")
    named["branch"] = repo.touch("m", "n", message="One step")
    repo.touch("n", "o", message="Another step")
    repo.git("checkout", "-q", "main")
    named["beside"] = repo.touch("p", message="Meanwhile")
    repo.git("merge", "-q", "--no-ff", "-m", "Merge side", "side")
    named["merge undone"] = revert(repo, "HEAD", "-m", "1")
    named["lately"] = revert(repo, named["long ago"])
    named["last"] = repo.touch("c", "d", message="Pull it once more", author="Marie Bot")
    for _ in range(30):
        repo.touch("pins", message="Refresh", author="helper[bot]")
    return repo, named, build(repo.path)


def test_a_commit_and_its_revert_are_noise(story):
    _, named, warehouse = story
    noise = dict(warehouse.frame("select update_id, noise from int_updates").rows())
    assert {name: noise[commit] for name, commit in named.items()} == {
        **dict.fromkeys(["long ago", "first", "unannounced", "squashed", "branch"], "reverted"),
        **dict.fromkeys(["undo", "by hand", "by subject", "merge undone", "lately"], "revert"),
        **dict.fromkeys(["again", "half", "new work", "beside", "last"]),
    }
    weights = "select distinct weight from int_past join int_updates using (update_seq) join files using (as_of)"
    assert warehouse.rows(f"{weights} where noise is not null") == [{"weight": 0.01}]
    asked = set(warehouse.frame("select update_id from int_training_splits")["update_id"])
    assert named["again"] in asked
    assert not asked & {named[name] for name in ("first", "undo", "by hand", "by subject")}


def test_a_revert_is_unknown_before_it_happens(story, tmp_path):
    repo, named, now = story
    (snapshot,) = now.rows("from int_snapshots where purpose = 'training' order by as_of limit 1")
    then = build(repo.path, warehouse=tmp_path, revision=snapshot["commit_id"], learn=False)
    assert then.rows("select noise from int_updates where update_id = ?", [named["long ago"]]) == [{"noise": None}]
    found = []
    for warehouse in (now, then):
        with warehouse.read() as con:
            stage(con, [Question(["a"], None, "Try the lever")], snapshot["as_of"])
            found.append(features.compute(con)[0].values)
    np.testing.assert_allclose(*found, rtol=1e-5)


def test_bots_make_nothing_older_and_move_no_window(story):
    _, named, warehouse = story
    assert warehouse.rows("select last_age from int_activity join files using (as_of, file_id) where path = 'c'") == [
        {"last_age": 0}
    ]
    with warehouse.read() as con:
        mainline = read_mainline(con)
    assert mainline[-31].update_id == named["last"]
    assert len(plan_training(mainline, 4).windows) == 4
    assert plan_training(mainline, 4) == plan_training(mainline[:-30], 4)


def test_who_and_what_is_work(tmp_path):
    people = ["Marie Bot", "Jan de Bot", "Yann Le-Bot", "marie.bot", "Bot, Marie", "Ann Talbot", "Luci Bot", "Abbot"]
    bots = ["dependabot[bot]", "Renovate Bot", "Release Bot", "CI Bot", "k8s-ci-robot", "acme-bot", "bot", "buildbot"]
    people += ["Ed Bot <ed.bot@acme.org>", "Al Bot <abot@acme.org>", "Carla Ito <ci@acme.org>"]
    bots += ["Acme Bot <bot@acme.org>", "Zed Bot <noreply@zed.org>", "Zed <1+zed[bot]@example.org>", "Miss Zed (bot)"]
    people += ["Anne Robot", "anne.robot", "Robot, Anne", "Anne Robot <anne.robot@acme.org>"]
    bots += ["Kubernetes Prow Robot", "Build Robot", "robot", "Zed Robot <ci@zed.org>"]
    con = database.connect(tmp_path / "warehouse.duckdb")
    migrations.create(con)
    for name in [*people, *bots, "Jenkins", "idle", "locksmith"]:
        author, _, email = name.removesuffix(">").partition(" <")
        con.execute(
            "insert into raw.updates (source, update_id, position, updated_at, landed_at, author, email) "
            "values ('log', $1, 0, '2020-01-01', '2020-01-01', $2, $3)",
            [name, author, email or None],
        )
    con.execute("""
        insert into raw.changes (source, update_id, path, status)
        select source, update_id, if(author = 'locksmith', 'lock', 'a'), 'M' from raw.updates where author != 'idle';
        insert into raw.excluded_paths values ('lock');
        insert into raw.settings values ('history.exclude_authors', 'jenkins')
    """)
    compiled.create(con, deriving.counting())
    assert set(database.column(con, "select update_id from int_updates where is_work")) == set(people)
