"""How `check` keeps its share of false alarms as changes go by."""

import random

import pytest

from coupdate.git import Repository
from coupdate.ranking.answering.allowance import Allowance, Ledger
from coupdate.ranking.answering.change import read_change
from coupdate.settings.check import CheckSettings
from repos import Repo

RATE = CheckSettings().false_alarm_rate


@pytest.fixture
def repo(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit({name: f"{name}\n" * 9 for name in ("a.py", "b.py", "größe b.py", "old.py", "gone.py")})
    return repo


def allowance(repo):
    change = read_change(Repository.open(repo.path), staged=False, base=None)
    return Allowance(repo.path.parent, CheckSettings(), change)


def check(repo, files, *, is_warned=True):
    repo.write(files)
    allowance(repo).note(is_warned=is_warned)


@pytest.mark.parametrize("drift", [0.5, 1, 2, 4])
def test_the_share_of_warned_changes_holds_however_far_off_the_thresholds_are(drift):
    chance, ledger, warned = random.Random(0), Ledger(), 0
    for _ in range(2000):
        is_warned = chance.random() < 0.01 + drift * RATE * ledger.scale
        ledger.count(is_warned, RATE)
        warned += is_warned
    assert 0.7 * RATE < warned / 2000 <= RATE


def test_a_warning_that_was_committed_counts_once_with_any_kind_of_edit(repo):
    repo.git("mv", "old.py", "new.py")
    (repo.path / "gone.py").unlink()
    (repo.path / "b.py").chmod(0o755)
    check(repo, {"a.py": "1\n", "größe b.py": "2\n", "added.py": "3\n", "scratch.txt": "never committed\n"})
    assert allowance(repo).for_models == RATE
    repo.git("add", "added.py")
    repo.git("commit", "-qam", "Edit")
    repo.git("commit", "-q", "--allow-empty", "-m", "Later")
    assert allowance(repo).for_models == allowance(repo).for_models == pytest.approx(0.0359, abs=1e-4)


@pytest.mark.parametrize("mended", [{"b.py": "2\n"}, {"a.py": "1\n2\n"}])
def test_a_warning_that_was_acted_on_is_no_false_alarm(repo, mended):
    check(repo, {"a.py": "1\n"})
    repo.commit(mended | {"a.py": mended.get("a.py", "1\n")})
    assert allowance(repo).for_models == RATE


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_a_branch_counts_as_one_change_when_it_is_merged(repo, how):
    main = repo.git("branch", "--show-current")
    repo.git("switch", "-qc", "topic")
    for name, is_warned in (("a.py", True), ("b.py", False)):
        check(repo, {name: "1\n"}, is_warned=is_warned)
        repo.git("commit", "-qam", "Edit")
    repo.git("switch", "-q", main)
    repo.commit({"old.py": "other work\n"})
    repo.git("merge", "-q", "--no-commit", how, "topic")
    repo.git("commit", "-qm", "Merge")
    assert allowance(repo).for_models == pytest.approx(0.0507, abs=1e-4)


def test_checks_of_each_latest_commit_count_too(repo):
    for turn in range(2):
        repo.commit({"a.py": f"{turn}\n"})
        change = read_change(Repository.open(repo.path), staged=False, base="HEAD~1")
        (left := Allowance(repo.path.parent, CheckSettings(), change)).note(is_warned=True)
    assert left.for_models == pytest.approx(0.0359, abs=1e-4)


def test_the_fixed_rules_give_way_last(repo):
    for turn in range(12):
        left = allowance(repo)
        assert (left.settings.false_alarm_rate == RATE) == (turn <= 6)
        check(repo, {"a.py": f"{turn}\n"})
        repo.git("commit", "-qam", "Edit")
    assert left.for_models < left.settings.false_alarm_rate < 0.03


@pytest.mark.parametrize(
    "held", ["", "[1", '{"balance": 1e9}', '{"start": "--all"}', '{"start": "abc123", "waiting": {"x": true}}']
)
def test_a_damaged_ledger_or_a_lost_commit_starts_afresh(repo, held):
    (repo.path.parent / "warehouse.checks.json").write_text(held)
    check(repo, {"a.py": "1\n"})
    repo.git("commit", "-qam", "Edit")
    assert allowance(repo).for_models == pytest.approx(0.0359, abs=1e-4)
