"""A refresh reads only the commits that are new, and leaves the rows of a fresh read."""

import random
from datetime import datetime, timedelta
from itertools import accumulate

import pytest
from landed import contents, landed

from coupdate.sources.git import history


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_heads_gives_what_a_fresh_read_does(repo, seed):
    chance, made, con = random.Random(seed), [repo.touch("start")], None
    for step in range(14):
        date = f"{chance.randint(2001, 2030)}-01-01T00:00:00+00:00"
        repo.git("checkout", "-q", "--detach", chance.choice(made[-4:]))
        if chance.random() < 0.4:
            repo.git("merge", "-q", "--no-ff", "-m", "merge", chance.choice(made), date=date)
        made.append(repo.touch(f"file{step}", date=date))
        con = landed(repo, con)
        assert contents(con) == contents(landed(repo))

    times = [
        datetime(1970, 1, 1) + timedelta(0, int(time))
        for time in repo.git("log", "--first-parent", "--format=%ct").split()
    ]
    times.reverse()
    steady = accumulate((min(time, max(times[at + 1 : at + 4], default=time)) for at, time in enumerate(times)), max)
    rows = con.execute("select landed_at, is_mainline from raw.updates order by position").fetchall()
    assert [time for time, is_mainline in rows if is_mainline] == list(steady)
    assert all(time == rows[at + 1][0] for at, (time, is_mainline) in enumerate(rows) if not is_mainline)


def test_only_new_commits_are_read(repo, monkeypatch):
    for _ in range(3):
        repo.touch("a")
    con, read, original = landed(repo), [], history._read_commits
    monkeypatch.setattr(history, "_read_commits", lambda *args: read.append([*original(*args)]) or read[-1])
    repo.git("reset", "-q", "--hard", "HEAD~")
    new = repo.touch("b")
    landed(repo, landed(repo, con))
    assert [list(dict(commits)) for commits in read] == [[new]]


@pytest.mark.parametrize("change", ["mailmap", "named mailmap", "replacement", "ignored"])
def test_what_changes_old_commits_is_noticed(repo, tmp_path, change):
    first, second, third = (repo.touch(name) for name in "abc")
    repo.git("config", "mailmap.file", tmp_path / "names")
    con = landed(repo)
    before = contents(con)[0]
    if change.endswith("mailmap"):
        (repo.path / ".mailmap" if change == "mailmap" else tmp_path / "names").write_text("Dee <dev@example.org>\n")
    elif change == "replacement":
        repo.git("replace", "--graft", third, first)
    else:
        repo.commit({".git-blame-ignore-revs": f"{second}\n"})
    assert contents(landed(repo, con)) == contents(landed(repo))
    assert not set(before) <= set(contents(con)[0])
