"""Hotspots without a tracker, and trends."""

import json
import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from coupdate import Codebase
from coupdate.reports.subsystem_names import name_of
from coupdate.sources.mentions import names_path
from repos import Repo

MESSAGES = {
    "Fix a crash when the list is empty": True,
    "fix(parser): handle tabs": True,
    "ABC-12: Import fails on large files": True,
    "Add missing check for null": True,
    "Read the header first\n\nFixes #12": True,
    "Исправлена ошибка": True,
    "Fix typo": False,
    "Fix the tests": False,
    "feat: report invalid dates": False,
    "net: Add support for proxies\n\nFixes #13": False,
    "Rename the prefix option": False,
    'Revert "Fix the leak"': False,
}


def test_fixes_are_told_from_messages(repo, run):
    for message in MESSAGES:
        repo.touch("src/a.c", "tests/test_a.c", "CHANGES.md", message=message)
    repo.touch("README.md", message="Fix the wrong address")
    repo.rename("src/a.c", "src/b.c")
    codebase = Codebase(repo.path)
    fixes = [message.split("\n")[0] for message, is_fix in MESSAGES.items() if is_fix]
    assert [row["subject"] for row in codebase.report("fixes", files="b.c").rows] == fixes[::-1]

    report = codebase.report("hotspots")
    (row,) = report.rows
    assert (row["file"], row["bug_fixes"], row["updates"], row["lines"]) == ("src/b.c", 6, 13, 12)
    assert row["evidence"] == "messages" and "commit messages" in report.notes[0]
    assert {row["file"] for row in codebase.report("hotspots", all_files=True).rows} == {
        *("src/b.c", "tests/test_a.c", "CHANGES.md")
    }
    assert [row["file"] for row in codebase.report("hotspots", files="tests").rows] == ["tests/test_a.c"]
    (row,) = codebase.report("hotspots", by="folder", since="2020-01-06").rows
    assert (row["folder"], row["bug_fixes"], row["updates"]) == ("src", 2, 9)
    assert "src/b.c" in run("report", "hotspots", cwd=repo.path).stdout


def test_a_log_without_messages_has_no_share_of_fixes(tmp_path):
    (log := tmp_path / "log.csv").write_text("update,file,time\nU1,a.c,2019-01-01\nU2,a.c,2019-02-01\n")
    report = Codebase().report("trends", logs=[log], quarters=True)
    assert [(row["updates"], row["fix_share"]) for row in report.rows] == [(2, None)]
    assert "no messages" in report.notes[-1]


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    """From July on, fixes of `core/a.c` need `web/b.c` too. The other files change at random."""
    repo, chance, updates = Repo(tmp_path_factory.mktemp("trends")), random.Random(0), []
    for month in (1, 2, 3, 4, 5, 6, 10, 11, 12):
        repo.clock = datetime(2021, month, 1, tzinfo=UTC)
        for _ in range(2):
            own = (["core/a.c", "web/b.c"], "Fix a crash") if month > 6 else (["core/a.c", "a.md"], "Add")
            for files, message in (own, (chance.sample(["web/b.c", "web/c.c", "d.c"], chance.randint(1, 3)), "Add")):
                repo.touch(*files, message=message)
                updates.append((f"2021-Q{(month + 2) // 3}", files, message != "Add"))
    repo.write({"coupdate.toml": '[components]\nCore = "core/"\nWeb = "web/"\n'})
    return repo, updates


def test_quarters_equal_a_plain_count(year):
    repo, updates = year
    rows = Codebase(repo.path).report("trends", quarters=True).rows
    changed, others, fixes = Counter(), Counter(), Counter()
    for quarter, files, is_fix in updates:
        code = [file for file in files if file.endswith(".c")]
        for file in code:
            changed[file, quarter] += 1
            others[file, quarter] += len(code) - 1
            fixes[file, quarter] += is_fix
    assert len(rows) == 4 * 4
    for row in rows:
        key = row["file"], row["quarter"]
        assert (row["updates"], row["bug_fixes"]) == (changed[key], fixes[key])
        assert row["coupling"] == (pytest.approx(others[key] / changed[key]) if changed[key] else None)


def test_what_is_rising_comes_first(year, run):
    rows = json.loads(run("report", "trends", "--format", "json", cwd=year[0].path).stdout)
    assert (rows[0]["file"], rows[0]["coupling_trend"], rows[0]["fix_trend"]) == ("core/a.c", "rising", "rising")
    assert "rising" not in {row["coupling_trend"] for row in rows[1:]}  # they change at random
    assert "0.0 to 1.0  rising" in run("report", "trends", cwd=year[0].path).stdout


@pytest.mark.parametrize(
    "options",
    [
        {"files": ["web/b.c", "core/a.c"]},
        {"files": ["Core", "Web"]},
        {"files": ["core", "web/"]},
        {"files": ["Core", "Web"], "by": "component"},
    ],
)
def test_a_pair_of_files_folders_or_components_is_followed_by_quarter(year, options):
    report = Codebase(year[0].path).report("trends", **options)
    assert [row["shared_updates"] for row in report.rows] == [0, 0, 0, 6]
    assert [row["coupling_trend"] for row in report.appendix.rows] == ["rising"]


def test_too_short_a_history_says_what_to_do(year):
    assert "--since" in Codebase(year[0].path).report("trends", since="2021-12").why_empty


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ('load(baseURL + "mock.php?x=1")', True),
        ("../data/mock.php", True),
        ("./mock.php", True),
        (r"data\mock.php", True),
        ("import data.mock", True),
        (":doc:`/mock`", True),
        ("other/mock.php", False),
        ("a mock of the server", False),
        ("old_mock.php mock.phps", False),
    ],
)
def test_a_text_names_a_path(text, is_named):
    assert names_path(text, "test/data/mock.php") == is_named


def test_a_subsystem_is_named_after_its_busiest_code():
    def files(*rows):
        parts = [(*path.rpartition("/")[::2], role, updates) for path, role, updates in rows]
        return [
            {"path": f"{folder}/{name}".lstrip("/"), "folder": folder, "name": name, "stem": name.split(".")[0]}
            | {"role": role, "updates": updates}
            for folder, name, role, updates in parts
        ]

    tests = [(f"tests/test_{n}.py", "test", 30) for n in range(9)]
    code = [("src/web/app.py", "source", 40), ("src/web/ctx.py", "source", 30), ("src/web/rare.py", "source", 2)]
    assert name_of(files(("CHANGES.md", "changelog", 99), *tests, *code)) == "src/web: app, ctx"
    assert name_of(files(("docs/api.md", "doc", 20), code[2])) == "docs: api"
    assert name_of(files(tests[0])) == "tests: test_0"
