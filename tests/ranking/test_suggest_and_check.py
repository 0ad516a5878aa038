"""The main job, on a small project whose couplings are known."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import coupdate
from coupdate import Codebase, Question, Warehouse
from coupdate.api.evaluation import stored_lines
from coupdate.pipeline import compiled
from coupdate.ranking import features
from coupdate.ranking.answering.question import stage
from coupdate.warehouse import database
from repos import Repo, amend_record

PARTS = ("cart", "invoice", "stock", "login")
TAX = "def vat_for_region(region):\n    return 20\n" + "\n" * 9 + "DEFAULT = vat_for_region(None)\n"
EVIL = "docs/\x1b[31m`x`![i](y),%.md"


def append(repo, additions, message, **identity):
    before = {name: (repo.path / name).read_text() if (repo.path / name).exists() else "" for name in additions}
    return repo.commit({name: before[name] + text for name, text in additions.items()}, message, **identity)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("shop"))
    repo.commit({"src/tax.py": TAX}, "Add tax rates")
    repo.commit({"web/quote.py": "from src.tax import vat_for_region\n\nprint(vat_for_region('eu'))\n"}, "Quote prices")
    for turn in range(8):
        for part in PARTS:
            files = {
                f"src/{part}.py": f"def {part}_step{turn}(order):\n    return order + {turn}\n",
                f"tests/test_{part}.py": f"def test_{turn}():\n    assert {part}_step{turn}(0) == {turn}\n",
            }
            append(repo, files | ({"vendor/lib/x.py": f"x = {turn}\n"} if part == "cart" else {}), f"Extend the {part}")
        append(repo, {"db/schema.sql": f"-- {turn}\n", "conf/fields.cfg": f"f{turn} = 1\n", EVIL: "x\n"}, "Add a field")
        append(repo, {"README.md": f"Note {turn}\n"}, "Explain more")
        for _ in range(2):
            append(repo, {"src/cart.py": "# checked\n", "pins.txt": "x\n"}, "Refresh", author="helper[bot]")
        append(repo, {"src/cart.py": "\n", "version.txt": f"1.{turn}\n"}, f"Release 1.{turn}.0")
    append(repo, {"src/cart.py": "# old\n", "src/doomed.py": "x = 1\n"}, "Try something")
    repo.commit({"src/doomed.py": None}, "Drop it")
    coupdate.build(repo.path)
    return repo


@pytest.fixture
def copy(shop, tmp_path):
    """The project with its warehouse, to change freely."""
    repo = Repo(shutil.copytree(shop.path, tmp_path / "copy"), init=False)
    repo.clock = shop.clock
    return repo


def ask(run, repo, *args, cwd="", **options):
    return json.loads(run(*args, "--format", "json", cwd=repo.path / cwd, **options).stdout)["suggestions"]


def paths(found):
    return [one["path"] for one in found]


def test_the_partner_comes_first_with_a_reason_that_can_be_checked(shop, run):
    found = ask(run, shop, "suggest", "src/invoice.py")
    last = shop.git("log", "-1", "--format=%h", "--abbrev=7", "src/invoice.py")
    assert found[0]["path"] == "tests/test_invoice.py"
    assert found[0]["reasons"][0] == f"changed together in 8 of the 8 updates to src/invoice.py, last in {last}"
    assert found[0]["probability"] > 0.5 > found[1]["probability"]
    assert all(one["reasons"] for one in found)
    assert "src/invoice.py" not in paths(found)


def test_among_several_files_a_reason_names_the_one_that_it_is_about(shop, run):
    found = ask(run, shop, "suggest", "README.md", "src/tax.py", "src/stock.py", "--top", 100)
    reasons = {one["path"]: one["reasons"] for one in found}
    assert "is named like src/stock.py" in reasons["tests/test_stock.py"]
    assert "line 1 imports src/tax.py" in reasons["web/quote.py"]
    assert "line 3 mentions `vat_for_region`, defined in src/tax.py" in reasons["web/quote.py"]


def test_a_warehouse_that_this_version_cannot_answer_from_is_built_again(copy, run):
    with Warehouse.locate(start=copy.path).write() as draft, draft.connect() as con:
        con.execute("drop table int_activity")
        amend_record(con, layout=0)
    assert paths(ask(run, copy, "suggest", "src/login.py"))[0] == "tests/test_login.py"


def test_bots_releases_vendored_and_deleted_files_do_not_crowd_it_out(shop, run):
    found = paths(ask(run, shop, "suggest", "src/cart.py", "--top", 100))
    assert found[0] == "tests/test_cart.py"
    assert not {"vendor/lib/x.py", "src/doomed.py"} & set(found)


def test_a_description_alone_finds_the_files(shop, run):
    assert set(paths(ask(run, shop, "suggest", "--about", "Invoices round wrongly"))[:2]) == {
        "src/invoice.py",
        "tests/test_invoice.py",
    }


def test_a_description_is_cut_into_words_in_any_script(copy, run):
    words = {"de.txt": "größe", "ru.txt": "размер", "ja.txt": "サイズ"}
    copy.commit({path: f"«{word}»\n" for path, word in words.items()})
    run("build", cwd=copy.path)
    for path, word in words.items():
        reasons = {one["path"]: one["reasons"] for one in ask(run, copy, "suggest", "--about", f"“{word}”—x")}
        assert f'line 1 matches "{word}" in the description' in reasons[path]


def test_paths_are_read_from_a_subfolder_and_from_the_root(shop, run):
    expected = ask(run, shop, "suggest", "src/stock.py")
    for typed in ("stock.py", "../src/stock.py", "src/stock.py", shop.path / "src/stock.py"):
        assert ask(run, shop, "suggest", typed, cwd="src") == expected


def test_a_new_file_is_answered_from_its_path(shop, run):
    assert "src/login.py" in paths(ask(run, shop, "suggest", "docs/login.md"))[:2]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("src/invioce.py", "Did you mean src/invoice.py"),
        ("Stock.py", "src/stock.py"),
        ("src", "folder"),
        ("../x", "outside"),
    ],
)
def test_a_mistyped_path_gets_a_message(shop, run, typed, message):
    assert message in run("suggest", typed, cwd=shop.path, status=2).stderr


def test_a_batch_answers_each_line_as_if_it_were_alone(shop, run):
    lines = [{"files": ["src/login.py"], "diff": None, "about": None}, {"files": []}, {"about": "stock"}]
    output = run("suggest", "--batch", "-", "--top", 3, cwd=shop.path, stdin="\n".join(map(json.dumps, lines))).stdout
    answers = [json.loads(line)["suggestions"] for line in output.splitlines()]
    assert len(answers) == 3
    assert answers[0] == ask(run, shop, "suggest", "src/login.py", "--top", 3)
    assert paths(answers[2]) == paths(ask(run, shop, "suggest", "--about", "stock", "--top", 3))


def test_a_warehouse_that_is_behind_names_no_deleted_file(copy, run):
    copy.commit({"tests/test_login.py": None})
    result = run("suggest", "src/login.py", cwd=copy.path)
    assert result.stderr == ""
    assert "test_login" not in result.stdout


def test_a_file_renamed_since_the_build_is_known_by_its_new_name(copy, run):
    copy.rename("tests/test_login.py", "tests/login_test.py")
    assert paths(ask(run, copy, "suggest", "src/login.py"))[0] == "tests/login_test.py"
    copy.touch("src/login.py", "tests/login_test.py")
    assert "tests/login_test.py" not in paths(ask(run, copy, "suggest", "--diff", "-", stdin=copy.git("show")))


def test_answering_imports_nothing_heavy(shop):
    code = "import sys, coupdate; coupdate.suggest(['src/cart.py']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], cwd=shop.path, capture_output=True, text=True, check=True
    ).stdout
    assert not {"sklearn", "dbt", "polars", "pandas", "pyarrow"} & set(loaded.split())


def test_training_and_answering_compute_the_same_features(shop):
    with Warehouse.locate(start=shop.path).read() as con:
        asked = database.rows(con, "from questions where task = 'described' order by question_id desc limit 1")[0]
        parts = database.rows(
            con, "from int_training_splits where question_id = ? and not is_answer", [asked["question_id"]]
        )
        trained = next(features.of_past_questions(con, [asked["question_id"]]))
        given = [part["path"] for part in parts]
        diff = shop.git(
            "-c", "core.quotePath=false", "--literal-pathspecs", "show", parts[0]["update_id"], "--", *given
        )
        stage(con, [Question(given, diff, asked["about"])], asked["as_of"])
        answered, _ = features.compute(con)
    assert len(trained) > 5
    assert trained["asked_diff"].all()
    np.testing.assert_array_equal(trained.file_id, answered.file_id)
    np.testing.assert_allclose(trained.values, answered.values, rtol=1e-5)


def test_older_windows_give_fewer_questions_but_all_their_complete_changes(shop, tmp_path):
    def questions(con):
        counts = (
            "count(*) filter (task in ('next', 'rest', 'edited', 'described', 'told')), count_if(task = 'complete')"
        )
        return con.execute(f"select {counts} from questions group by as_of order by as_of desc").fetchall()

    store = Warehouse(shutil.copytree(shop.path / ".coupdate", tmp_path / "w"))
    with store.read() as con:
        whole = questions(con)
    with store.write() as draft, draft.connect() as con:
        con.execute("update raw.settings set value = '12' where name = 'ranking.questions'")
        compiled.create(con, ["int_training_splits"])
    with store.read() as con:
        assert questions(con) == [(min(asked, 12 // age), complete) for age, (asked, complete) in enumerate(whole, 1)]
    assert whole[-1][0] > 12 // len(whole)


def test_evaluate_prints_the_model_beside_the_formulas(shop, run):
    rows = json.loads(run("evaluate", "--changes", 8, "--format", "json", cwd=shop.path).stdout)
    scores = {row["method"]: row["mean_average_precision"] for row in rows if row["task"] == "next"}
    assert {"confidence", "decayed count"} < scores.keys()
    assert scores["coupdate"] > 0.7
    assert "decayed count" in run("evaluate", "--changes", 0, cwd=shop.path).stdout
    lines = {(row["task"], row["method"]): row for row in rows}
    assert lines["places", "coupdate"]["mean_average_precision"] > 0.7  # each change appends to a file's partner
    assert lines["places", "coupdate"]["questions"] == lines["places", "grep"]["questions"] > 3
    assert [lines[level, "coupdate"]["questions"] for level in ("warnings", "broken", "likely")] == [8] * 3
    assert stored_lines(Codebase(shop.path)).rows == rows[-8:]  # the app shows them
    assert lines["broken", "coupdate"]["false_alarms"] == 0
    assert lines["likely", "coupdate"]["caught"] > lines["warnings", "grep"]["caught"] == 0
    assert shop.git("status", "--porcelain") == ""


def test_subsystems_and_hidden_coupling(shop, run):
    groups = json.loads(run("report", "subsystems", "--format", "json", cwd=shop.path).stdout)
    (stock,) = (group for group in groups if "src/stock.py" in group["members"])
    assert "tests/test_stock.py" in stock["members"]
    assert "db/schema.sql" not in stock["members"]
    assert "stock" in stock["subsystem"]
    hidden = json.loads(run("report", "subsystems", "--hidden", "--format", "json", cwd=shop.path).stdout)
    pairs = {(row["first_file"], row["second_file"]) for row in hidden}
    assert ("conf/fields.cfg", "db/schema.sql") in pairs
    assert ("src/stock.py", "tests/test_stock.py") not in pairs  # the test calls it


def test_check_is_quiet_on_a_clean_tree_and_on_a_complete_change(copy, run):
    assert ask(run, copy, "check", "--fail") == []
    copy.write({"README.md": "Rewritten\n"})
    assert ask(run, copy, "check", "--fail") == []


def test_check_reads_the_working_tree_or_the_index(copy, run):
    copy.write({"db/schema.sql": "-- more\n"})
    assert "conf/fields.cfg" in paths(ask(run, copy, "check"))
    assert ask(run, copy, "check", "--staged") == []
    copy.git("add", "-A")
    copy.write({"conf/fields.cfg": "more = 1\n"})
    assert "conf/fields.cfg" not in paths(ask(run, copy, "check"))
    assert "conf/fields.cfg" in paths(ask(run, copy, "check", "--staged", "--fail", status=1))


@pytest.mark.parametrize("renamed", [1, 2], ids=["the definition alone", "throughout its file"])
def test_check_finds_the_user_of_a_removed_name_without_any_shared_history(copy, run, renamed):
    copy.write({"src/tax.py": TAX.replace("vat_for_region", "vat_rate", renamed)})
    (found,) = ask(run, copy, "check")
    assert found["path"] == "web/quote.py"
    assert found["level"] == "broken"
    assert "`vat_for_region`, which this change renames to `vat_rate` in src/tax.py" in found["reasons"][0]


def test_a_pair_can_be_silenced(copy, run):
    copy.commit({"coupdate.toml": '[check]\nsilence = [["conf/", "*.sql"]]'})
    copy.write({"db/schema.sql": "-- more\n"})
    assert paths(ask(run, copy, "check")) == [EVIL]


def test_every_format_keeps_a_path_as_text(copy, run):
    copy.write({"db/schema.sql": "-- more\n"})
    output = {
        name: run("check", "--format", name, cwd=copy.path).stdout for name in ("table", "markdown", "github", "sarif")
    }
    assert not any("\x1b" in text for text in output.values())
    assert "- `` docs/\\x1b[31m`x`![i](y),%.md ``" in re.sub(r"\.md:\d+", ".md", output["markdown"])
    assert "::warning file=docs/\\x1b[31m`x`![i](y)%2C%25.md," in output["github"]
    results = json.loads(output["sarif"])["runs"][0]["results"]
    pairs = [(result["locations"][0], related) for result in results for related in result["relatedLocations"]]
    uris = [[one["physicalLocation"]["artifactLocation"]["uri"] for one in pair] for pair in pairs]
    assert ["db/schema.sql", "conf/fields.cfg"] in uris


def test_commits_under_review_are_no_evidence(copy, run):
    copy.git("checkout", "-qb", "topic")
    for turn in range(3):
        append(copy, {"db/schema.sql": f"-- topic {turn}\n"}, "Change the schema alone")
    before = ask(run, copy, "check", "--base", "main")
    run("build", cwd=copy.path)
    after = ask(run, copy, "check", "--base", "main")
    assert "conf/fields.cfg" in paths(before)
    assert [(one["path"], one["reasons"]) for one in after] == [(one["path"], one["reasons"]) for one in before]
    assert Warehouse.locate(start=copy.path).record().heads[""] == copy.git("rev-parse", "HEAD")
    assert "no commit named" in run("check", "--base", "--nope", cwd=copy.path, status=2).stderr


def test_check_runs_none_of_the_repositorys_programs(copy, run, tmp_path):
    trap = f"touch {tmp_path}/ran; cat"
    for name in ("filter.t.clean", "diff.t.textconv", "diff.t.command", "diff.external", "core.fsmonitor"):
        copy.git("config", name, trap)
    copy.write({".git/info/attributes": "* filter=t diff=t\n", "db/schema.sql": "-- more\n"})
    assert "conf/fields.cfg" in paths(ask(run, copy, "check"))
    assert not (tmp_path / "ran").exists()
