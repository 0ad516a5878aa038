"""Answers to an issue's text, with the shipped weights."""

import json
import shutil

import pytest

from coupdate import Codebase, Question
from repos import Repo


def filler(word):
    return "".join(f"def {word}_{n}(item):\n    return item.{word}{n}\n\n\n" for n in range(12))


RATE = """def rate_for(region):
    table = load_table()
    if region not in table:
        raise KeyError(f"cannot price goods shipped to {region} without a treaty")
    return table[region].percent_of_gross
"""
FILES = {
    "shop/__init__.py": "VERSION = 1\n",
    "shop/tax.py": filler("duty") + RATE + "\n\n" + filler("levy"),  # `rate_for` is at line 49
    "shop/cart.py": filler("item") + "class Basket:\n    def total(self):\n        return rate_for(self.region)\n",
    "shop/report.py": filler("row") + "class Ledger:\n    def total(self):\n        return sum(self.rows)\n",
    "shop/mail.py": filler("send") + "def posify(text):\n    return text\n",
    "tests/test_tax.py": 'def test_treaty():\n    fails("cannot price goods shipped to Mars without a treaty")\n',
    "java/src/com/shop/Stock.java": "class Stock {\n"
    + "  int a;\n" * 40
    + "  void take(int n) {\n    left -= n;\n  }\n}\n",
    "java/src/com/depot/Stock.java": "class Stock {\n  void take(int n) {\n    left -= n;\n  }\n}\n",
    "web/src/view.ts": "// view\n" * 30 + "export function paint(node) {\n  node.draw();\n}\n",
    ".github/ISSUE_TEMPLATE/bug.md": "Tell us what you wanted to buy and what went wrong\n",
    "docs/guide.md": "# Guide\n" + "Some words.\n\n" * 20 + "## Coupons\nA coupon expires after a month.\n",
}
TRACEBACK = """Checkout crashes
Traceback (most recent call last):
  File "/usr/lib/python3.11/site-packages/other/mail.py", line 3, in run
  File "/home/me/venv/site-packages/shop/cart.py", line 80, in total
    return rate_for(self.region)
  File "/home/me/venv/site-packages/shop/tax.py", line 7, in rate_for
    return table[region].percent_of_gross
AttributeError
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("described"))
    for path, text in FILES.items():
        repo.commit({path: text}, "Add a file")
    with Codebase(repo.path) as codebase:
        codebase.suggest(["shop/tax.py"])
        yield codebase, repo


def best(shop, about):
    answer = shop[0].suggest(about=about)
    for found in (answer.suggestions, answer.places):
        chances = [one.probability for one in found]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= one.probability <= 1 and len(one.reasons) == len(one.evidence) > 0 for one in found)
    (file,) = (one for one in answer.suggestions[:2] if one.path == answer.places[0].path)
    return file, answer.places[0]


def test_a_traceback_of_another_version_leads_to_the_line_that_it_quotes(shop):
    file, place = best(shop, TRACEBACK)
    assert (place.path, place.line, place.symbol) == ("shop/tax.py", 53, "rate_for")
    assert file.reasons[0] == place.reasons[0] == "the traceback ends at line 53, in `rate_for`"


def test_a_librarys_frame_is_no_evidence_for_its_namesake(shop):
    found = {one.path: [cited.kind for cited in one.evidence] for one in shop[0].suggest(about=TRACEBACK).suggestions}
    assert "traceback" in found["shop/cart.py"]
    assert "traceback" not in found.get("shop/mail.py", [])


@pytest.mark.parametrize(
    ("about", "path", "line"),
    [
        (
            "Crash\n\tat java.util.List.get(List.java:1)\n\tat com.shop.Stock.take(Stock.java:43)",
            "java/src/com/shop/Stock.java",
            43,
        ),
        ("Blank page\n    at paint (/app/node_modules/web/dist/view.js:900:3)", "web/src/view.ts", 31),
        ("KeyError: cannot price goods shipped to Mars without a treaty", "shop/tax.py", 52),
        ("Wrong sum\nI think that `Ledger.total` is off by one.", "shop/report.py", 50),
        ("Posify loses the subject\nIt should keep it.", "shop/mail.py", 49),
        ("The guide is wrong about coupons\nThey do not expire after a month.", "docs/guide.md", 43),
    ],
)
def test_what_a_description_points_at_comes_first(shop, about, path, line):
    _, place = best(shop, about)
    assert (place.path, place.line) == (path, line)


def test_a_message_is_cited_with_its_line(shop):
    file, _ = best(shop, "It fails\n```\ncannot price goods shipped to Mars without a treaty\n```")
    assert (file.evidence[0].kind, file.evidence[0].line) == ("literal", 52)
    assert "cannot price goods shipped to {region} without a treaty" in file.reasons[0]


def test_the_form_that_a_report_fills_in_is_not_suggested(shop):
    answer = shop[0].suggest(about="Bug in a basket\nTell us what you wanted to buy and what went wrong\nSoap")
    assert answer.suggestions[0].path == "shop/cart.py"
    assert not any("TEMPLATE" in one.path for one in (*answer.suggestions, *answer.places))


def test_a_traceback_after_a_long_log_counts(shop):
    log = "".join(f"worker{n} polled queue{n}\n" for n in range(1500))
    assert best(shop, f"Checkout crashes\n{log}{TRACEBACK}")[1].line == 53


def test_a_batch_gives_the_same_files_in_the_order_asked(shop, run):
    codebase, repo = shop
    questions = [{"about": "Wrong sum\nSee `Ledger.total`."}, {"files": ["shop/tax.py"]}, {"about": TRACEBACK}]
    lines = run("suggest", "--batch", "-", cwd=repo.path, stdin="\n".join(map(json.dumps, questions))).stdout
    for question, line in zip(questions, lines.splitlines(), strict=True):
        alone = codebase.suggest(question.get("files", []), about=question.get("about")).suggestions
        assert [(one["path"], one["reasons"]) for one in json.loads(line)["suggestions"]] == [
            (one.path, one.reasons) for one in alone
        ]


@pytest.mark.parametrize(
    "about", ["<!-- a\nb -->", "the\nthe", "漢字\n\0\ud800", "```\n```", "a.py:0\nshop/tax.py:9999999"]
)
def test_a_description_that_says_nothing_is_answered(shop, about):
    (many,) = shop[0].suggest_many([Question(about=about)], top=3)
    assert [one.path for one in shop[0].suggest(about=about, top=3).suggestions] == [
        one.path for one in many.suggestions
    ]


def test_lines_are_those_of_the_working_tree_and_excluded_files_stay_hidden(shop, tmp_path):
    copy = Repo(shutil.copytree(shop[1].path, tmp_path / "copy"), init=False)
    copy.write(
        {
            "shop/tax.py": "import os\n\n" + FILES["shop/tax.py"],
            "coupdate.toml": '[history]\nexclude = ["shop/cart.py"]\n',
        }
    )
    answer = Codebase(copy.path).suggest(about=TRACEBACK)
    assert (answer.places[0].path, answer.places[0].line) == ("shop/tax.py", 55)
    assert "shop/cart.py" not in {one.path for one in (*answer.suggestions, *answer.places)}


def test_without_any_text_the_files_are_still_ranked(shop, tmp_path):
    shutil.copytree(shop[1].path / ".coupdate", tmp_path / "alone")
    away = shop[1].path.rename(shop[1].path.with_name("away"))
    try:
        answer = Codebase(warehouse=tmp_path / "alone").suggest(about=TRACEBACK)
    finally:
        away.rename(shop[1].path)
    assert {one.path for one in answer.suggestions[:2]} == {"shop/tax.py", "shop/cart.py"}
    assert not answer.places


def test_many_similar_tests_leave_room_for_the_source(tmp_path):
    repo = Repo(tmp_path)
    repo.commit({"shop/discounts.py": 'def lapse(voucher):\n    """A coupon stops on its last day."""\n'})
    sample = '    basket = client.checkout(coupon="SPRING")\n    assert basket.total == 5\n'
    tests = {f"tests/test_coupon_{n}.py": f"def test_coupon_expires_early_{n}(client):\n{sample}" for n in range(15)}
    repo.commit(tests, "Test that a coupon expires at checkout")
    answer = Codebase(repo.path).suggest(about=f"Coupon expires early at checkout\n\nIt is refused:\n\n{sample}")
    assert [one.path for one in answer.suggestions].index("shop/discounts.py") == 4
    assert "shop/discounts.py" in [one.path for one in answer.places]
