"""Which commits of different repositories count as one update."""

import random
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import count

import pytest

from coupdate.pipeline import compiled, deriving
from coupdate.settings import Settings
from coupdate.settings.history import HistorySettings
from coupdate.warehouse import database, migrations

DAY = 24 * 60


class History:
    """Each story has a month and an author of its own, so one derivation serves them all."""

    def __init__(self):
        self.commits, self.story, self._months = [], "", count()

    def begin(self, story):
        self.story, self.start = story, datetime(2017, 1, 1) + timedelta(days=30 * next(self._months))

    def add(self, repository, minute, message="change", author="", email="", files=1, commit_id=None):
        """The commit goes by its story, its repository and its minute."""
        commit_id = commit_id or f"{self.story}:{repository}{minute}"
        time, author = self.start + timedelta(minutes=minute), author or self.story
        self.commits.append((repository, commit_id, time, author, email or f"{author}@example.org", message, files))

    def derived(self, folder, **settings):
        con = database.connect(folder / "warehouse.duckdb")
        migrations.create(con)
        updates, changes = [], []
        for position, (name, commit_id, time, *told, files) in enumerate(sorted(self.commits, key=lambda c: c[2])):
            updates.append((f"git/{name}", commit_id, position, time, time, *told))
            changes += [(f"git/{name}", commit_id, f"{name}/{number}.c", "M") for number in range(files)]
        columns = ("source", "update_id", "position", "updated_at", "landed_at", "author", "email", "message")
        database.append_plain_rows(con, "raw.updates", columns, updates)
        database.append_plain_rows(con, "raw.changes", ("source", "update_id", "path", "status"), changes)
        rows = Settings(history=HistorySettings(**settings)).rows()
        database.append_plain_rows(con, "raw.settings", ("name", "value"), rows)
        con.execute("insert into raw.own_sites values ('acme/api', true, 'git/api'), ('web', false, 'git/web')")
        compiled.create(con, deriving.counting())
        query = "select list(update_id) from py_update_commits group by update_seq having count(*) > 1"
        return {frozenset(ids) for ids in database.column(con, query)}


# Each story's commits, and the updates of several commits that they make.
STORIES = {
    "close in time": ([("api", 0), ("web", 30)], ["api0 web30"]),
    "too far apart": ([("api", 0), ("web", 31)], []),
    "one repository": ([("api", 0, "ONE-1"), ("api", 1, "ONE-1")], []),
    "two authors": ([("api", 0), ("web", 1, "change", "someone else")], []),
    "one address": ([("api", 0, "change", "J. Doe", "j@x.org"), ("web", 1, "change", "jd", "J@x.org")], ["api0 web1"]),
    "one name": ([("api", 0, "change", "Al", "al@home.org"), ("web", 1, "change", "al", "al@work.org")], ["api0 web1"]),
    "a busy hour": ([("api", 0), ("api", 8), ("web", 10), ("api", 20), ("web", 23)], ["api8 web10", "api20 web23"]),
    "three": ([("web", 0), ("api", 5), ("doc", 9)], ["web0 api5 doc9"]),
    "no chain": ([("api", 0), ("web", 25), ("doc", 50)], ["api0 web25"]),
    "a bot": ([("api", 0, "change", "dependabot[bot]"), ("web", 1, "change", "dependabot[bot]")], []),
    "a release": ([("api", 0), ("web", 1, "Release 1.2.0"), ("web", 9)], ["api0 web9"]),
    "no files": ([("api", 0), ("web", 1, "change", "", "", 0), ("web", 9)], ["api0 web9"]),
    "too large": ([("api", 0, "BIG-1", "", "", 11), ("web", 1, "BIG-1", "", "", 10)], []),
    "just fits": ([("api", 0, "change", "", "", 10), ("web", 1, "change", "", "", 10)], ["api0 web1"]),
    "a key": (
        [("api", 0, "AB-1: add"), ("api", 5, "Mend AB-1."), ("web", 9000, "Use\n\nAB-1", "b")],
        ["api0 api5 web9000"],
    ),
    "two keys": ([("api", 0, "CD-1"), ("web", 99, "CD-1 CD-2"), ("api", 199, "CD-2")], ["api0 web99"]),
    "a key first": ([("api", 0, "EF-1"), ("web", 1), ("web", 99, "EF-1"), ("doc", 100)], ["api0 web99 doc100"]),
    "no keys": ([("api", 0, "UTF-8 CVE-2020-1 LIB-1.2 SHA-256"), ("web", 99, "UTF-8 CVE-2020-2 LIB-1.3 SHA-256")], []),
    "bare numbers": ([("api", 0, "Fix #12, GH-13 (#14)"), ("web", 99, "Fix #12, GH-13 (#14)")], []),
    "a named number": ([("api", 0, "Fix #22"), ("web", 99, "For acme/api#22"), ("doc", 199, "#22")], ["api0 web99"]),
    "a pull request": ([("web", 0, "Add it (#32)"), ("api", 99, "After web#32")], ["web0 api99"]),
    "an address": ([("api", 0, "fixes#42"), ("web", 99, "https://example.org/acme/api/issues/42")], ["api0 web99"]),
    "a third tracker": ([("api", 0, "acme/plans#5"), ("web", 99, "See acme/plans#5")], ["api0 web99"]),
    "a work item": ([("api", 0, "AB#52"), ("web", 99, "AB#52")], ["api0 web99"]),
    "a shared past": (
        [(name, minute, "SP-1", "", "", 1, f"x{minute}") for name in ("api", "web") for minute in (0, 1)],
        [],
    ),
}


@pytest.fixture(scope="module")
def stories():
    history = History()
    for story, (commits, _) in STORIES.items():
        history.begin(story)
        for commit in commits:
            history.add(*commit)
    return history


@pytest.fixture(scope="module")
def joined(stories, tmp_path_factory):
    return stories.derived(tmp_path_factory.mktemp("stories"))


def expected(story):
    return {frozenset(f"{story}:{name}" for name in update.split()) for update in STORIES[story][1]}


@pytest.mark.parametrize("story", STORIES)
def test_what_is_joined(joined, story):
    assert {update for update in joined if min(update).startswith(f"{story}:")} == expected(story)


def test_nothing_else_is_joined(joined):
    assert joined == set().union(*map(expected, STORIES))


def test_without_minutes_only_issues_join(stories, tmp_path):
    joined = stories.derived(tmp_path, join_minutes=0)
    assert expected("a key") <= joined
    assert {min(update).partition(":")[0] for update in joined}.isdisjoint({"close in time", "three", "one name"})


def naive_joins(commits, minutes):
    """`commits` are repository, minute and author, and no two have the same minute."""

    def nearest(one, repository):
        others = [other for other in commits if other[0] == repository and other[2] == one[2]]
        return min(others, key=lambda other: (abs(other[1] - one[1]), other[1]))

    leaders = {}
    for one in commits:
        earlier = [
            other for other in commits if other[0] != one[0] and other[2] == one[2] and 0 < one[1] - other[1] <= minutes
        ]
        partners = [other for other in earlier if nearest(one, other[0]) == other and nearest(other, one[0]) == one]
        if partners:
            leaders[one] = min(partners, key=lambda other: other[1])
    updates = defaultdict(set)
    for one, leader in leaders.items():
        if leader not in leaders:
            updates[leader] |= {one, leader}
    return updates.values()


def test_joins_by_time_equal_a_naive_reference(tmp_path):
    chance, history = random.Random(0), History()
    history.begin("")
    commits = [
        (chance.choice(["api", "web", "doc"]), at, chance.choice("ab")) for at in chance.sample(range(3 * DAY), 600)
    ]
    for repository, minute, author in commits:
        history.add(repository, minute, author=author)
    wanted = {frozenset(f":{name}{minute}" for name, minute, _ in update) for update in naive_joins(commits, 20)}
    assert {len(update) for update in wanted} == {2, 3}
    assert history.derived(tmp_path, join_minutes=20) == wanted
