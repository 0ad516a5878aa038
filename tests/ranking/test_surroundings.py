"""What speaks for a file besides its own text, on a history that is small enough to work by hand."""

import pytest

from coupdate import Codebase, Question
from coupdate.ranking.answering.answer import Answerer
from coupdate.ranking.described.surroundings import surroundings
from repos import Repo

# Both `calm` and `busy` changed once for a refund, and only `busy` for much else.
HISTORY = [
    ("Round the refund", ["shop/calm.py", "tests/test_money.py"]),
    ("Round the refund", ["shop/busy.py"]),
    *[(f"Polish the {what}", ["shop/busy.py"]) for what in ("logo", "menu", "footer", "banner") * 3],
    ("Print labels", ["depot/label.py", "shop/front.py"]),
]
ABOUTS = ["Refunds are off\nby a cent", "Printing fails\nat the front"]


@pytest.fixture(scope="module")
def around(tmp_path_factory):
    """For each description and path, its surroundings and the ranker's probability."""
    repo = Repo(tmp_path_factory.mktemp("surroundings"))
    for number, (message, paths) in enumerate(HISTORY):
        imports = {"shop/front.py": "import depot.label\n"}
        repo.commit({path: f"{imports.get(path, '')}x = {number}\n" for path in paths}, message)
    with Codebase(repo.path) as codebase:
        codebase.suggest(["shop/calm.py"])
        with codebase.warehouse.read() as con:
            answerer = Answerer(con)
            ranking = answerer.rank([Question(about=about) for about in ABOUTS], 100)
            columns = surroundings(answerer, ranking) | {"probability": ranking.probability}
    rows = [*enumerate(zip(ranking.features.question_id, ranking.paths, strict=True))]
    return [
        {name: {path: values[row] for row, (own, path) in rows if own == number} for name, values in columns.items()}
        for number in range(len(ABOUTS))
    ]


def test_a_like_update_counts_for_less_in_a_file_that_has_many_others(around):
    refund, printing = (one["past"] for one in around)
    calm, busy = 0.5**0.5 / (0.5**0.5 + 15), 1 / (13 + 15)
    assert refund["shop/calm.py"] == 1
    assert refund["shop/busy.py"] == pytest.approx(busy / calm)
    assert (refund["depot/label.py"], printing["depot/label.py"]) == (0, 1)
    assert printing["shop/calm.py"] < 0.001  # its message shares only "the"


def test_the_rankers_probabilities_pass_to_imports_folders_and_the_partners_of_tests(around):
    for one in around:
        source = {path: chance for path, chance in one["probability"].items() if not path.startswith("tests/")}
        share = {path: chance / sum(source.values()) for path, chance in source.items()}
        nothing = dict.fromkeys(one["probability"], 0)
        assert one["imported"] == pytest.approx(nothing | {"depot/label.py": share["shop/front.py"] / 2**0.5})
        assert one["tested"] == pytest.approx(nothing | {"shop/calm.py": 0.5}, abs=0.01)
        assert one["folder"]["depot/label.py"] == pytest.approx(share["depot/label.py"])
        assert one["folder"]["shop/calm.py"] == pytest.approx(1 - share["depot/label.py"])
