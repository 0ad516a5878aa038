"""Lines in the answers of `suggest` and `check`, with the shipped model."""

import shutil

import pytest

from coupdate import Codebase, CoupdateError, Question
from coupdate.ranking.answering.allowance import Allowance
from coupdate.settings.check import CheckSettings
from repos import Repo, build

RETRY = "    delay = min(base_delay * 2**attempt, MAX_BACKOFF_SECONDS)\n    sleep_with_jitter(delay, spread=0.25)\n"


def filler(word):
    return "".join(f"def {word}_{n}(item):\n    return item.{word}{n}\n\n\n" for n in range(12))


FILES = {
    "shop/tax.py": filler("rate") + "def vat_for_region(region):\n    return region.vat_percent\n",
    "shop/quote.py": "from shop import tax\n\n" + filler("quote") + "def total(r):\n    return tax.vat_for_region(r)\n",
    "shop/net.py": f"def upload(attempt):\n{RETRY}\n\n{filler('net')}def download(attempt):\n{RETRY}",
    "docs/guide.md": "# Guide\n" + "Some words.\n\n" * 20 + "## Coupons\nA coupon expires after a month.\n",
    "logo.bin": "\0\0",
}


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("places"))
    for path, text in FILES.items():
        repo.commit({path: text}, f"Add {path}")
    for turn in range(6):
        repo.commit({f"notes/{turn}.txt": f"note {turn}\n"})
    Codebase(repo.path).suggest(["shop/tax.py"])
    return repo


@pytest.fixture
def copy(indexed, tmp_path):
    return Repo(shutil.copytree(indexed.path, tmp_path / "copy"), init=False)


def where(places):
    return [(place.path, place.line) for place in places]


def edit_one_copy(repo, above=""):
    new = FILES["shop/net.py"].replace("2**attempt, MAX_BACKOFF_SECONDS", "3**attempt, attempt.ceiling()", 1)
    repo.write({"shop/net.py": new.replace("\n\n\n", f"\n{above}\n\n", 1)})


def test_the_other_copy_of_an_edited_line_is_found_in_the_touched_file(copy):
    edit_one_copy(copy, above="    log()\n")
    places = Codebase(copy.path).suggest(top=3).places
    assert (places[0].path, places[0].line, places[0].symbol) == ("shop/net.py", 56, "download")
    assert places[0].text.strip() == RETRY.split("\n")[0].strip()
    assert (places[0].evidence[0].path, places[0].evidence[0].line) == ("shop/net.py", 2)
    assert places[0].probability > 0.5 > places[1].probability >= places[2].probability
    assert all(len(place.reasons) == sum(one.kind != "cause" for one in place.evidence) > 0 for place in places)


def test_a_file_that_lacks_a_use_gets_its_best_line_as_a_warning(copy):
    copy.write({"shop/net.py": "import random\n" + FILES["shop/net.py"]})
    learned, ruled = sorted(Codebase(copy.path).check().places, key=lambda place: -place.line)
    assert (ruled.line, ruled.reasons) == (1, ["imports `random`, which nothing in this file uses yet"])
    assert (learned.path, learned.level) == ("shop/net.py", "likely")
    assert learned.line > 11


def test_check_warns_of_the_copy_until_it_is_edited_whatever_else_changes(copy):
    edit_one_copy(copy)
    copy.write({"notes/0.txt": "unrelated\n"})
    codebase = Codebase(copy.path)
    assert [(one.path, one.line, one.level) for one in codebase.check().places] == [("shop/net.py", 55, "likely")]
    copy.write({"shop/net.py": FILES["shop/net.py"].replace("2**attempt, MAX_BACKOFF_SECONDS", "3**attempt, 60")})
    assert codebase.check().places == []


@pytest.mark.parametrize("setting", ["false_alarm_rate = 0", 'silence = [["shop/net.py", "shop/net.py"]]'])
def test_settings_switch_a_warning_about_a_line_off(copy, setting):
    copy.commit({"coupdate.toml": f"[check]\n{setting}\n"})
    edit_one_copy(copy)
    assert Codebase(copy.path).check().places == []


def test_a_line_a_symbol_and_a_bare_name_ask_the_same(indexed):
    codebase = Codebase(indexed.path)
    by_line = codebase.suggest(["shop/tax.py:49"])
    assert where(by_line.places)[0] == ("shop/quote.py", 52)
    assert "`vat_for_region`" in by_line.places[0].reasons[0]
    assert by_line.suggestions[0].path == "shop/quote.py"
    assert codebase.suggest(["shop/tax.py:49:5"]) == by_line
    by_name = codebase.suggest(symbols=["vat_for_region"])
    assert where(by_name.places)[0] == ("shop/quote.py", 52)
    assert by_name == codebase.suggest(["vat_for_region"]) == codebase.suggest(symbols=["tax.vat_for_region()"])
    assert by_name.notes == []


def test_a_description_finds_a_section(indexed):
    first = Codebase(indexed.path).suggest(about="Say when a coupon expires").places[0]
    assert (first.path, first.line, first.symbol) == ("docs/guide.md", 43, "Coupons")


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"files": ["shop/tax.py:51"]}, "lines 1 to 50"),
        ({"files": ["shop/tax.py:0"]}, "no line 0"),
        ({"files": ["logo.bin:1"]}, "no lines"),
        ({"symbols": ["vat_for_nobody"]}, "No file has `vat_for_nobody`"),
    ],
)
def test_a_line_or_symbol_that_is_not_there_gets_a_message(indexed, asked, message):
    with pytest.raises(CoupdateError, match=message):
        Codebase(indexed.path).suggest(**asked)


def test_a_file_that_is_named_like_a_symbol_or_a_line_is_that_file(copy):
    copy.write({"total": "x\n", "log:12": "y\n"})
    for name in ("total", "log:12"):
        assert "shop/quote.py" in [one.path for one in Codebase(copy.path).suggest([name]).suggestions]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_lines_are_the_same_however_the_file_is_saved(copy, encoding, end):
    (copy.path / "shop/quote.py").write_text(FILES["shop/quote.py"], encoding, newline=end)
    first = Codebase(copy.path).suggest(["shop/tax.py:49"]).places[0]
    assert (first.path, first.line, first.symbol, first.text) == (
        *("shop/quote.py", 52, "total"),
        "return tax.vat_for_region(r)",
    )


def test_no_line_is_read_from_outside_the_checkout(copy, tmp_path):
    (tmp_path / "outside.py").write_text(FILES["shop/net.py"])
    (copy.path / "link.py").symlink_to(tmp_path / "outside.py")
    hunk = f"@@ -2 +2 @@\n-{RETRY.splitlines()[0]}\n+    delay = 1\n"
    places = Codebase(copy.path).suggest(diff=f"--- a/link.py\n+++ b/link.py\n{hunk}", top=100).places
    assert {place.path for place in places} <= {*FILES, *(f"notes/{turn}.txt" for turn in range(6))}
    assert places[0].path == "shop/net.py"


@pytest.mark.parametrize("renamed", ["before the build", "after the build"])
def test_a_line_remembers_the_update_that_wrote_it_but_not_the_change_itself(copy, renamed):
    start = copy.git("rev-parse", "HEAD")
    tax, guide = (FILES[path] for path in ("shop/tax.py", "docs/guide.md"))
    written = {"shop/tax.py": tax + "ROUNDING_DIGITS = 2\n", "docs/guide.md": "Sums are given to the cent.\n" + guide}
    commit = copy.commit(written, "Round sums")
    if renamed == "after the build":
        build(copy.path, learn=False)
    copy.git("mv", "docs/guide.md", "docs/manual.md")
    copy.git("commit", "-qm", "Rename the guide")
    if renamed == "before the build":
        build(copy.path, learn=False)

    def wrote_first_line(codebase):
        read = codebase.session.finder.reader(codebase.warehouse.repositories(), codebase.session.present.hidden)
        text = read(["docs/manual.md"])["docs/manual.md"]
        return [text.past.update_ids[update] for line, update, _ in zip(*text.touches, strict=True) if line == 0]

    with Codebase(copy.path) as codebase:
        codebase.suggest(["shop/tax.py:51"])
        assert wrote_first_line(codebase) == [commit]
        codebase.suggest(diff=copy.git("diff", start, commit, "--", "shop/tax.py") + "\n")
        assert wrote_first_line(codebase) == []


def test_files_that_are_new_or_moved_since_the_build_have_their_role_and_their_id(copy):
    copy.commit({"tests/test_tax.py": "def test_nothing():\n    assert True\n"})
    with Codebase(copy.path) as codebase:
        codebase.suggest(["shop/tax.py:49"])
        before = codebase.session.finder.reader(codebase.warehouse.repositories(), ())(
            ["tests/test_tax.py", "shop/net.py"]
        )
        assert before["tests/test_tax.py"].role == "test"
        copy.git("mv", "shop/net.py", "shop/web.py")
        codebase.suggest()
        moving = Question(diff=copy.git("diff", "HEAD", "-M") + "\n")
        after = codebase.session.finder.reader(codebase.warehouse.repositories(), (), moving)(["shop/web.py"])
        assert after["shop/web.py"].known == before["shop/net.py"].known


def test_check_allows_itself_less_when_its_warnings_are_committed_all_the_same(copy):
    said = []
    with Codebase(copy.path) as codebase:
        for _ in range(3):
            edit_one_copy(copy)
            said.append(bool(codebase.check().places))
            assert bool(codebase.check().places) == said[-1]
            copy.git("commit", "-qam", "Back off faster in uploads")
            copy.commit({"shop/net.py": FILES["shop/net.py"]})
        left = Allowance(codebase.warehouse.folder, CheckSettings(), None)
    assert left.for_models == pytest.approx(0.0257, abs=1e-4)  # no check has seen the third one committed yet
    assert said[0]


def test_check_warns_of_a_default_that_a_document_still_states(copy):
    limits = filler("limit") + 'DEFAULTS = {\n    "MAX_CART_BYTES": 512_000,\n}\n'
    stated = "\n## Limits\n`MAX_CART_BYTES` bounds a cart.\nDefault: `512_000`\n"
    copy.commit({"shop/limits.py": limits, "docs/guide.md": FILES["docs/guide.md"] + stated})
    copy.write({"shop/limits.py": limits.replace("512_000", "768_000"), "notes/0.txt": "unrelated\n"})
    assert where(Codebase(copy.path).check().places) == [("docs/guide.md", 47)]


def test_a_subject_gets_the_same_files_alone_and_in_a_batch(indexed):
    codebase, subject = Codebase(indexed.path), "Limit the delay of a download"
    questions = [Question(about="Expire coupons"), Question(["shop/tax.py"]), Question(about=subject)]
    *_, batched = codebase.suggest_many(questions, top=5)
    assert batched.suggestions[0].path == "shop/net.py"
    alone = codebase.suggest(about=subject, top=5).suggestions
    assert [one.path for one in alone] == [one.path for one in batched.suggestions]
    assert [one.probability for one in alone] == pytest.approx(
        [one.probability for one in batched.suggestions], abs=1e-3
    )


def test_an_old_release_is_no_place_unless_the_change_edits_one(copy):
    entry = "## {}.0\n\n- Mend `{}`.\n" + "- More.\n" * 30
    log = "".join(entry.format(9 - n, "vat_for_region" if n > 1 else "other") for n in range(4))
    copy.commit({"CHANGELOG.md": log})

    def lines_in_log():
        return [one.line for one in Codebase(copy.path).suggest(top=50).places if one.path == "CHANGELOG.md"]

    copy.write({"CHANGELOG.md": "# Changes\n" + log, "shop/tax.py": FILES["shop/tax.py"].replace("_percent", "_rate")})
    assert 0 < max(lines_in_log()) <= 67
    copy.write({"CHANGELOG.md": log.replace("`vat_for_region`", "`tax.vat_for_region`", 1)})
    assert 102 in lines_in_log()


def test_a_place_is_no_bare_bracket_and_no_line_of_a_licence_unless_the_change_edits_that(tmp_path):
    licence = "/*\n * Copyright 2019 The Pool Authors\n" + " *\n * Some terms apply\n" * 7 + " */\n"
    body = "".join(f"  int size{n}() {{\n    return 0;\n  }}\n\n" for n in range(12))
    files = {
        "PoolConfig.java": f"{licence}public class PoolConfig {{\n{body}}}\n",
        "Pool.java": f"{licence}package pool;\n\nimport app.PoolConfig;\n\npublic class Pool {{\n{body}}}\n",
    }
    repo = Repo(tmp_path / "repo")
    for turn in range(4):
        repo.commit({path: text + "\n" * turn for path, text in files.items()})
    codebase = Codebase(repo.path)
    places = codebase.suggest(["PoolConfig.java"]).places
    assert places
    assert all(one.line > 17 and one.text.strip("} ") for one in places)
    assert "import app.PoolConfig;" in [one.text for one in places]
    repo.write({"PoolConfig.java": files["PoolConfig.java"].replace("2019", "2027") + "\n" * 3})
    assert where(codebase.suggest(top=1).places) == [("Pool.java", 2)]
