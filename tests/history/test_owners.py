import pytest

from coupdate import Codebase, CoupdateError
from repos import Repo


def lines(word, count):
    return "".join(f"{word} {number}\n" for number in range(count))


@pytest.fixture(scope="module")
def codebase(tmp_path_factory):
    """Ann leaves, and two years later Bo and Cy carry on."""
    repo = Repo(tmp_path_factory.mktemp("owners"))
    settings = '[components]\nall = ["*"]\n[teams]\nnew = ["bo", "cy"]\n'
    repo.commit({"old.c": lines("a", 99), "shared.c": lines("s", 40), "gone.c": lines("g", 500)}, author="ann")
    repo.clock = repo.clock.replace(year=2022)
    repo.git("mv", "old.c", "lost.c")
    repo.commit({"lost.c": lines("a", 99) + "typo\n", "gone.c": None}, author="bo")
    together = "more\n\nCo-authored-by: cy <cy@example.org>"
    repo.commit({"shared.c": lines("s", 40) + lines("t", 60), "logo.png": b"\0"}, together, author="bo")
    repo.commit({"shared.c": lines("  s", 100)}, "style: indent", author="di")
    repo.commit({"vendor/big.c": lines("v", 900)}, author="cy")
    repo.commit({"lost.c": lines("b", 300)}, author="renovate[bot]", date="2030-01-01T00:00:00Z")
    repo.write({"coupdate.toml": settings})
    return Codebase(repo.path)


def owners(codebase, *columns, **options):
    return {
        row["entity"]: tuple(row[column] for column in columns) for row in codebase.report("owners", **options).rows
    }


def test_shares_follow_renames_and_leave_out_bots_and_reformatting(codebase):
    assert owners(codebase, "main_author", "main_share", "bus_factor", "concentration", "left_share", "is_lost") == {
        "vendor/big.c": ("cy", 1, 1, 1, 0, False),
        "lost.c": ("ann", 0.99, 1, 0.9802, 0.99, True),
        "shared.c": ("ann", 0.4, 2, 0.34, 0.4, False),
        "logo.png": ("bo", 0.5, 2, 0.5, 0, False),
    }


def test_who_has_left_can_be_chosen(codebase):
    assert owners(codebase, "best_remaining", lost=True) == {"lost.c": ("bo",)}
    assert owners(codebase, "best_remaining", lost=True, left=["CY@example.org"]).keys() == {"lost.c", "vendor/big.c"}
    assert "still here" in codebase.report("owners", lost=True, active_days=1000).why_empty
    assert owners(codebase, "is_lost", until="2020") == {"lost.c": (False,), "shared.c": (False,)}
    with pytest.raises(CoupdateError, match="Did you mean ann"):
        codebase.report("owners", left=["anne"])


def test_a_component_is_known_by_its_own_living_code(codebase):
    assert owners(codebase, "lines", "main_author", "main_share", by="component") == {"all": (200, "ann", 0.695)}
    assert owners(codebase, "main_author", "main_share", by="team")["shared.c"] == ("new", 0.6)


def test_the_command_says_how_much_is_lost(codebase, run):
    result = run("report", "owners", "--lost", "--format", "csv", cwd=codebase.checkout().root)
    assert result.stdout.splitlines()[1].startswith("lost.c,100,2,ann,0.99,bo,0.01,1,")
    assert "1 of 4 were known only to people who have left" in result.stderr
