"""code-maat's analyses and options, against a naive count of a random log."""

import csv
import io
import random
import re
from collections import Counter, defaultdict, namedtuple
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Context
from itertools import combinations, permutations

import pytest

from coupdate import Codebase, CoupdateError
from coupdate.cli.report import ANALYSES
from coupdate.reports import catalogue, scope
from coupdate.sources.groupings import read_groups, read_teams
from repos import Repo, build

Row = namedtuple("Row", "author rev date entity message added deleted")
MARTS = sorted({model for name in ANALYSES for model in catalogue.REPORTS[name].models} | {*scope.MODELS})
GROUPS = {"src/": "Code", "test/": "Tests"}
TEAMS = {"Ann": "North", "Bo": "North", "Cy": "South", "Eve": "South"}
NOW = date(2020, 2, 29)


def random_rows():
    """Newest first, with gaps between the days and several commits on some."""
    chance, day, rows = random.Random(7), date(2020, 4, 30), []
    paths = sorted(f"{folder}/{name}" for folder in ("src", "test", "doc") for name in "abcd")
    for number in range(90):
        day -= timedelta(chance.choice([0, 0, 1, 1, 2, 9]))
        author, message = chance.choice(["Ann", "Ann", "Bo", "Cy", "Dé"]), chance.choice(["Fix it", "add", "no fix"])
        for path in sorted(chance.sample(paths, chance.choice([1, 1, 2, 3, 6]))):
            lines = ("-", "-") if path == "doc/d" else (chance.randrange(9), chance.randrange(4))
            rows.append(Row(author, f"{number:07x}", day, path, message, *lines))
    return rows


ROWS = random_rows()


def by(rows, field):
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    return groups


def total(rows, field):
    return len(rows) if field == "revs" else sum(getattr(row, field) for row in rows if row.added != "-")


def two_digits(part, whole):
    return float(Context(2, ROUND_HALF_UP).divide(part, max(whole, 1)))


def regrouped(groups=False, days=0, teams=False):
    rows = ROWS
    if groups:
        rows = [row._replace(entity=name) for row in rows for at, name in GROUPS.items() if row.entity.startswith(at)]
    if days:
        daily, rows = by(rows, "date"), []
        for start in range((max(daily) - min(daily)).days - days + 2):
            held = [row for step in range(days) for row in daily.get(min(daily) + timedelta(start + step), [])]
            rows += [own[0]._replace(rev=str(held[-1].date)) for own in by(held, "entity").values()]
    return [row._replace(author=TEAMS.get(row.author, row.author)) for row in rows] if teams else rows


def naive(rows):
    entities, changesets = by(rows, "entity"), by(rows, "rev").values()
    shares = {entity: by(own, "author") for entity, own in entities.items()}
    small = [{row.entity for row in own} for own in changesets if len(own) <= 5]
    revs = Counter(entity for own in small for entity in own)
    known = {author: {row.entity for row in own} for author, own in by(rows, "author").items()}

    def churn(field):
        groups = by(rows, field).items()
        return [(key, total(own, "added"), total(own, "deleted"), len(by(own, "rev"))) for key, own in groups]

    def main(field, order):
        for entity, authors in shares.items():
            author, own = max([*authors.items()][::order], key=lambda pair: total(pair[1], field))
            part, whole = total(own, field), total(entities[entity], field)
            yield entity, author, part, whole, two_digits(part, whole)

    each = [(entity, author, own) for entity, authors in shares.items() for author, own in authors.items()]
    pairs = Counter(pair for own in small for pair in combinations(sorted(own), 2))
    peers = [
        (a, b, len(known[a] & known[b]), (len(known[a]) + len(known[b]) + 1) // 2) for a, b in permutations(known, 2)
    ]
    last = {row.entity: row.date for row in sorted(rows, key=lambda row: row.date) if row.date < NOW}
    counts = {
        "commits": len(changesets),
        "entities": len(entities),
        "entities-changed": len(rows),
        "authors": len(known),
    }
    squares = {entity: sum(len(own) ** 2 for own in authors.values()) for entity, authors in shares.items()}
    return {
        "coupling": [
            (a, b, 200 * n // (revs[a] + revs[b]), (revs[a] + revs[b] + 1) // 2) for (a, b), n in pairs.items()
        ],
        "soc": Counter(row.entity for own in changesets for row in own * (len(own) - 1)).items(),
        "revisions": [(entity, len(own)) for entity, own in entities.items()],
        "authors": [(entity, len(shares[entity]), len(own)) for entity, own in entities.items()],
        "summary": [(f"number-of-{name}", count) for name, count in counts.items()],
        "age": [(entity, 12 * (NOW.year - day.year) + NOW.month - day.month) for entity, day in last.items()],
        "messages": Counter(row.entity for row in rows if re.search("(?i)(?<!no )fix", row.message)).items(),
        "abs-churn": churn("date"),
        "author-churn": churn("author"),
        "entity-churn": churn("entity"),
        "entity-ownership": [(entity, a, total(own, "added"), total(own, "deleted")) for entity, a, own in each],
        "entity-effort": [(entity, a, len(own), len(entities[entity])) for entity, a, own in each],
        "main-dev": main("added", -1),
        "refactoring-main-dev": main("deleted", -1),
        "main-dev-by-revs": main("revs", 1),
        "fragmentation": [
            (entity, two_digits(len(own) ** 2 - squares[entity], len(own) ** 2), len(own))
            for entity, own in entities.items()
        ],
        "communication": [(a, b, shared, mean, 100 * shared // mean) for a, b, shared, mean in peers if shared],
        "identity": map(tuple, rows),
    }


OWN = {
    "coupling": {"min_revs": 0, "min_shared_revs": 0, "min_coupling": 0, "max_changeset_size": 5},
    "soc": {"min_revs": 0},
    "age": {"age_time_now": NOW},
    "messages": {"expression_to_match": "(?i)(?<!no )fix"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analyses")
    entries = (
        f"[{rev}] {own[0].author} {own[0].date} {own[0].message}\n"
        + "".join(f"{row.added}\t{row.deleted}\t{row.entity}\n" for row in own)
        for rev, own in by(ROWS, "rev").items()
    )
    (folder / "git.log").write_text("\n".join(entries))
    (folder / "groups.txt").write_text("src => Code\n^test/(?!zzz).*$ => Tests\nlib => Nothing\n")
    (folder / "teams.csv").write_text("author,team\n" + "".join(f"{name},{team}\n" for name, team in TEAMS.items()))
    build(warehouse=folder / "warehouse", logs=[folder / "git.log"], only=MARTS, check_imports=False)
    return folder


@pytest.mark.parametrize(
    ("groups", "days", "teams"), [(False, 0, False), (True, 0, True), (False, 3, False), (True, 7, False)]
)
def test_all_analyses_equal_a_naive_count(folder, groups, days, teams):
    options = {"temporal_period": days} | ({"groups": folder / "groups.txt"} if groups else {})
    options |= {"team_map": folder / "teams.csv"} if teams else {}
    expected = naive(regrouped(groups, days, teams))
    assert expected.keys() == ANALYSES.keys()
    for name, rows in expected.items():
        report = Codebase(warehouse=folder / "warehouse").report(name, stored=True, **options, **OWN.get(name, {}))
        assert report.rows, name
        assert Counter(tuple(row.values()) for row in report.rows) == Counter(rows), name
        assert ("No file belongs to these groups: Nothing." in report.notes) == groups
    assert ("No commit has these authors: Eve." in report.notes) == teams


def test_counting_repeats_makes_a_busy_day_too_large(folder):
    days = [own for own in by(ROWS, "date").values() if len(own) <= 5]
    revs = Counter(entity for own in days for entity in by(own, "entity"))
    options = {"temporal_period": 1, "verbose": True, **OWN["coupling"]}
    rows = Codebase(warehouse=folder / "warehouse").report("coupling", stored=True, **options).rows
    assert rows
    assert all(row["first-entity-revisions"] == revs[row["entity"]] for row in rows)
    once = Codebase(warehouse=folder / "warehouse").report("coupling", stored=True, count_repeats=False, **options)
    assert any(row["first-entity-revisions"] > revs[row["entity"]] for row in once.rows)


def test_code_maats_own_command_line_prints_csv_and_writes_files(folder, run, tmp_path):
    held = ("--warehouse", folder / "warehouse")
    default = run("report", "-n", 1, "-r", 1, *held)
    assert default.stdout.splitlines()[0] == "entity,n-authors,n-revs"
    assert "--min-revs has no effect on authors" in default.stderr
    assert run("report", "identity", "-o", tmp_path / "out.csv", *held).stdout == ""
    written = [*csv.reader(io.StringIO((tmp_path / "out.csv").read_text()))]
    assert written == [["author", "rev", "date", "entity", "message", "loc-added", "loc-deleted"]] + [
        [*map(str, row)] for row in ROWS
    ]
    assert "would overwrite" in run("report", "-l", folder / "git.log", "-o", folder / "git.log", status=2).stderr


def test_the_logs_encoding_and_format_can_be_named(run, tmp_path):
    (tmp_path / "log").write_bytes("--abc1234--2020-01-01--Юля\n1\t0\ta\n".encode("koi8-r"))
    asked = ("report", "-l", tmp_path / "log", "-a", "author-churn", "--input-encoding")
    assert run(*asked, "KOI8-R", "-c", "git2").stdout.split() == ["author,added,deleted,commits", "Юля,1,0,1"]
    assert "its format is git2" in run(*asked, "KOI8-R", "-c", "svn", status=2).stderr
    assert "no encoding" in run(*asked, "nonesuch", status=2).stderr


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\r\x00\n\x00", b'<?xml version="1.0"?>\n<log>\n</log>\n'])
def test_an_empty_log_prints_the_header(run, tmp_path, content):
    (tmp_path / "log").write_bytes(content)
    result = run("report", "-l", tmp_path / "log", "-a", "main-dev")
    assert result.stdout == "entity,main-dev,added,total-added,ownership\n"
    assert "no updates" in result.stderr


def test_what_a_log_lacks_is_named(tmp_path):
    (tmp_path / "log").write_text("--abc1234--2020-01-01--Bo\nM\ta\n")
    store = build(warehouse=tmp_path / "warehouse", logs=[tmp_path / "log"], only=MARTS, check_imports=False)
    codebase = Codebase(warehouse=store)
    with pytest.raises(CoupdateError, match="--numstat"):
        codebase.report("abs-churn")
    with pytest.raises(CoupdateError, match="no messages"):
        codebase.report("messages", expression_to_match=".*")
    assert "shorter than one" in codebase.report("authors", temporal_period=2).why_empty
    assert "No two authors" in codebase.report("communication").why_empty


def test_a_repository_is_counted_through_renames_and_its_totals_keep_deleted_files(tmp_path):
    repo = Repo(tmp_path / "repo")
    repo.commit({"old.c": "1\n2\n3\n", "gone.c": "a\nb\n"}, author="ann")
    repo.rename("old.c", "src/new.c")
    repo.commit({"src/new.c": "1\n2\n3\n4\n", "gone.c": None}, "more\n\nfix in the body", author="bo")
    build(repo.path, only=MARTS)

    def rows(name, **options):
        return [tuple(row.values()) for row in Codebase(repo.path).report(name, **options).rows]

    assert rows("main-dev") == [("src/new.c", "ann", 3, 4, 0.75)]
    assert rows("author-churn") == [("ann", 5, 0, 1), ("bo", 1, 2, 1), ("dev", 0, 0, 1)]
    assert rows("authors", by="folder", since="2020-01-03") == [("src", 2, 2)]
    assert rows("messages", expression_to_match="fix|more") == [("src/new.c", 1)]
    assert rows("messages", expression_to_match="fix") == []


def test_files_of_groups_and_teams_are_read_as_people_save_them(tmp_path):
    (tmp_path / "groups").write_bytes("# layers\r\n.\\src\\a.b\\  =>  Cœur \r\n\r\nsrc/=>Rest\r\n".encode("utf-16"))
    groups = read_groups(tmp_path / "groups")
    assert [*map(groups, ["src/a.b/x", "src/aXb/x", "srcs/x"])] == ["Cœur", "Rest", None]
    (tmp_path / "teams").write_bytes('Team;Author\r\nNord;"Lee,\xa0Ann"\r\n\r\nSüd; Bo \r\n'.encode("utf-8-sig"))
    assert read_teams(tmp_path / "teams") == {"Lee, Ann": "Nord", "Bo": "Süd"}


@pytest.mark.parametrize(
    ("read", "text", "said"),
    [
        (read_groups, "src => Code\nsrc -> Code\n", "line 2 should be"),
        (read_groups, "^src/( => Code\n", "line 1 is no regular expression"),
        (read_groups, "# none\n", "names no group"),
        (read_teams, "Ann,North\nBo,South\n", "no column 'author'"),
        (read_teams, "author,team\nAnn,\n", "line 2, column 'team'"),
    ],
)
def test_a_flaw_in_them_is_named(tmp_path, read, text, said):
    (tmp_path / "file").write_text(text)
    with pytest.raises(CoupdateError, match=said):
        read(tmp_path / "file")
