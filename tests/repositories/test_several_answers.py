"""Questions and reports on a warehouse of several repositories, from either checkout and from outside."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest
from msgspec.structs import replace
from streamlit.testing.v1 import AppTest
from two_repos import PARTS, both, make

from coupdate import Codebase, CoupdateError, Question
from coupdate.bundled import bundled
from coupdate.pipeline import background
from coupdate.pipeline.background import __main__ as background_build
from coupdate.pipeline.background import lag
from coupdate.server import tools
from coupdate.settings.app import CHECKOUT_VARIABLE, WAREHOUSE_VARIABLE
from coupdate.warehouse.store import Warehouse
from repos import Repo, amend_record

CLIENT = "web/app/orders.js"


@pytest.fixture(scope="module")
def learned(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("several")
    make(folder, turns=36)
    run("build", "api", "web/", "--warehouse", "joint", cwd=folder)
    return folder


@pytest.fixture
def work(learned, tmp_path):
    """A copy of the checkouts with their warehouse."""
    return Path(shutil.copytree(learned, tmp_path / "work"))


@pytest.fixture
def api(work):
    return Repo(work / "api", init=False)


@pytest.fixture
def web(work):
    return Repo(work / "web", init=False)


def edit(repo, path):
    repo.write({path: (repo.path / path).read_text() + "one more line\n"})


def paths(found):
    return [one.path for one in found]


@pytest.mark.parametrize(
    ("folder", "typed"),
    [
        ("api", "src/orders.py"),
        ("api/src", "orders.py:1"),
        ("web", "../api/src/orders.py"),
        ("web/app", "../api/src/orders.py"),
        ("web", "api/src/orders.py"),
        (".", "api/src/orders.py"),
    ],
)
def test_a_file_is_named_from_anywhere(learned, run, folder, typed):
    named = ["--warehouse", "joint"] * (folder == ".")
    answer = json.loads(run("suggest", typed, "--format", "json", *named, cwd=learned / folder).stdout)
    assert answer["suggestions"][0]["path"] == CLIENT
    assert (learned / folder.partition("/")[0] / answer["repositories"]["web"]).resolve() == learned / "web"


def test_a_path_from_the_other_root_is_no_new_file(learned, run):
    assert f"Did you mean {CLIENT}?" in run("suggest", "app/orders.js", cwd=learned / "api", status=2).stderr


def test_the_terminal_has_paths_that_open_and_lines_of_the_other_working_tree(api, web, run):
    web.git("mv", "app/orders.js", "app/cart.js")
    web.write({"app/cart.js": "// moved down\n" + (web.path / "app/cart.js").read_text()})
    assert " ../web/app/cart.js:2\n" in run("suggest", "src/orders.py", cwd=api.path).stdout
    answer = Codebase(api.path).suggest(symbols=["list_orders"]).to_open()
    place = next(one for one in answer.places if "list_orders" in one.text and one.path.endswith(".js"))
    assert (place.path, place.line) == ("../web/app/cart.js", 2)
    assert all((api.path / path).is_file() for path in paths([*answer.suggestions, *answer.places]))


def test_check_warns_of_the_other_repository_until_that_has_its_part(api, web, run):
    edit(api, "src/orders.py")
    assert "../web/app/orders.js" in run("check", "--fail", cwd=api.path, status=1).stdout
    annotations = run("check", "--format", "github", cwd=api.path).stdout
    assert annotations.startswith("::warning file=src/orders.py,")

    (web.path / "app/orders.js").write_bytes((web.path / "app/orders.js").read_bytes())  # only touched
    assert paths(Codebase(api.path).check().suggestions) == [CLIENT]
    edit(web, "app/orders.js")
    assert paths(Codebase(api.path).check().suggestions) == []
    web.commit(date=datetime.now(UTC).isoformat())
    assert paths(Codebase(api.path).check().suggestions) == []
    web.git("commit", "--amend", "--no-edit", "--date=2021-01-01")
    assert paths(Codebase(api.path).check().suggestions) == [CLIENT]
    web.git("switch", "-c", "topic")
    web.git("branch", "-f", "main", "HEAD~")
    assert paths(Codebase(api.path).check().suggestions) == []


def test_a_warning_about_the_other_repository_is_dismissed_as_it_is_printed(api, run):
    edit(api, "src/orders.py")
    run("dismiss", "../web/app/orders.js", cwd=api.path)
    assert 'when = "src/orders.py"' in (api.path / "coupdate.toml").read_text()
    run("check", "--fail", cwd=api.path)


def test_a_broken_line_has_its_repositorys_name_and_can_be_dismissed(api):
    api.commit({"src/main.py": "from users import list_users\n"})
    api.write({"src/users.py": (api.path / "src/users.py").read_text().replace("list_users", "all_users")})

    def broken():
        return [(one.path, one.line) for one in Codebase(api.path).check().places if one.level == "broken"]

    assert broken() == [("api/src/main.py", 1)]
    Codebase(api.path).dismiss(["src/main.py:1"])
    assert broken() == []


def test_a_line_of_the_other_repository_is_broken_only_if_it_imports_from_this_one(api, web):
    source = "def price_of(item):\n    return 1\n"
    api.commit({"src/shop/__init__.py": "", "src/shop/prices.py": source})
    web.commit(
        {
            "by_name.py": "from shop.prices import price_of\n\nprice_of(1)\n",
            "by_module.py": "from shop import prices\n\nprices.price_of(1)\n",
            "by_chance.py": "from library import *\n\nprice_of(1)\n",
            "of_a_library.py": "from library import price_of\n",
        }
    )

    def broken(answer):
        return sorted(f"{one.path}:{one.line}" for one in answer.places if one.level == "broken")

    api.write({"src/shop/prices.py": source.replace("price_of", "cost_of")})
    assert broken(Codebase(api.path).check()) == ["web/by_module.py:3", "web/by_name.py:1", "web/by_name.py:3"]
    diff = api.git("diff") + "\n"
    api.write({"src/shop/prices.py": source.replace("item", "item, currency")})
    assert broken(Codebase(api.path).check()) == ["web/by_module.py:3", "web/by_name.py:3"]
    api.write({"src/shop/prices.py": source})
    web.write({"by_name.py": "from shop.prices import cost_of\n"})
    assert broken(Codebase(web.path).suggest(diff=diff)) == ["web/by_module.py:3"]


def test_a_diff_is_placed_in_its_repository(work, api, web, capsys):
    edit(api, "src/orders.py")
    plain, named = api.git("diff") + "\n", api.git("diff", "--src-prefix=a/api/", "--dst-prefix=b/api/") + "\n"
    for codebase in (Codebase(api.path), Codebase(web.path), Codebase(warehouse=work / "joint")):
        for diff in (plain, named):
            assert paths(codebase.suggest(diff=diff).suggestions)[0] == CLIENT
    asked = [Question(["src/orders.py"]), Question([CLIENT]), Question(diff=plain)]
    for places in (False, True):
        answers = Codebase(api.path).suggest_many(asked, places=places)
        assert [answer.suggestions[0].path for answer in answers] == [CLIENT, "api/src/orders.py", CLIENT]
    assert capsys.readouterr().err == ""


def test_a_committed_change_is_no_evidence_for_itself(api):
    def together(**asked):
        found = next(one for one in Codebase(api.path).suggest(**asked).suggestions if one.path == "web/app/stock.js")
        return next(reason for reason in found.reasons if "changed together" in reason)

    assert " 12 " in together(files=["src/stock.py"])
    assert " 11 " in together(diff=api.git("show") + "\n")


def test_a_missing_checkout_counts_as_it_was_and_a_stranger_is_refused(work, api, web):
    with Warehouse(work / "joint").write() as draft, draft.connect() as con:  # or the copy would find the original
        amend_record(con, repositories=[replace(held, places=held.places[:1]) for held in draft.record().repositories])
    shutil.rmtree(web.path)
    answer = Codebase(api.path).suggest(["src/orders.py"])
    assert answer.suggestions[0].path == CLIENT
    assert answer.notes[0].startswith("The repository web is no longer in ")
    other = Repo(work / "other")
    other.touch("a.c")
    edit(other, "a.c")
    with pytest.raises(CoupdateError, match="none of the warehouse's repositories"):
        Codebase(other.path, warehouse=work / "joint").check()


def test_the_servers_tools_reach_the_other_checkout_and_nothing_else(work, api, monkeypatch):
    monkeypatch.chdir(api.path)
    with Codebase() as codebase:
        root = codebase.root()
        reply = tools.Suggest(files=["src/orders.py"]).run(codebase, root)
        assert "../web/app/orders.js" in reply.lines[0]
        assert (reply.data["suggestions"][0]["path"], reply.data["repositories"]["web"]) == (CLIENT, "../web")
        for typed in ("../web/app/orders.js", CLIENT, str(work / CLIENT)):
            assert "src/orders.py" in tools.Suggest(files=[typed]).run(codebase, root).lines[0]
            assert tools.History(typed, ["src/orders.py"]).run(codebase, root).data["together"] == 12
        with pytest.raises(CoupdateError, match="is outside"):
            tools.Suggest(files=["../joint/warehouse.duckdb"]).run(codebase, root)
    assert Codebase(warehouse=work / "joint").root() == api.path


def test_a_question_in_one_checkout_has_the_other_caught_up(work, api, web, monkeypatch):
    for name in (background.SWITCH, *background.CI_VARIABLES):
        monkeypatch.delenv(name, raising=False)
    started = []
    monkeypatch.setattr(background, "_start", lambda store, home, attempt: started.append(attempt))
    monkeypatch.setattr(lag, "MOST_COMMITS", 1)
    both(api, web, "orders")
    Codebase(api.path).suggest(["src/orders.py"])
    assert not started
    head = web.touch("app/new.js")
    Codebase(api.path).suggest(["src/orders.py"])
    [attempt] = started
    store = background_build._Unchanged(work / "joint", attempt.warehouse_version)
    assert background_build._build(store, attempt), attempt.failure
    assert store.record().heads == {"api": api.git("rev-parse", "HEAD"), "web": head}
    assert store.rows("from pair_relevance where file = 'web/app/new.js'")


def test_reports_can_keep_to_the_pairs_across_repositories(api, run):
    api.write({"coupdate.toml": '[components]\nserver = "src/"\n'})
    for _ in range(5):
        api.touch("one.c", "other.c")
    report = Codebase(api.path).report

    def pairs(name, **options):
        return {tuple(row.values())[:2] for row in report(name, **options).rows}

    across = {(f"api/src/{part}.py", f"web/app/{part}.js") for part in PARTS}
    assert pairs("coupling") == {*across, ("api/one.c", "api/other.c")}
    assert pairs("coupling", across_repositories=True) == across
    assert pairs("subsystems", hidden=True, across_repositories=True) == across
    assert pairs("coupling", by="repository") == {("api", "web")}
    assert pairs("coupling", by="component") == {("(other)", "api/server")}
    assert "spans two" in report("coupling", across_repositories=True, min_coupling=100).why_empty
    assert "api/one.c" not in run("report", "coupling", "--across-repositories", cwd=api.path).stdout
    with pytest.raises(CoupdateError, match="needs rows that are pairs"):
        report("subsystems", across_repositories=True)
    assert {row["repository"] for row in Codebase(api.path).rows("from joined_commits")} == {"api", "web"}


def test_one_repository_has_no_pairs_across(repo):
    repo.touch("a.c")
    with pytest.raises(CoupdateError, match="needs a warehouse of several"):
        Codebase(repo.path).report("coupling", across_repositories=True)


def test_the_app_opens_it(work, api, web, monkeypatch):
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(work / "joint"))
    app = AppTest.from_file(str(bundled("app") / "streamlit_app.py"), default_timeout=120).run()
    assert not app.exception
    app.switch_page("views/suggest.py").query_params["file"] = "api/src/orders.py"
    assert not app.run().exception
    assert any(CLIENT in shown.proto.body for shown in app.get("html"))

    def show(view, **query):
        app.switch_page(f"views/{view}.py").query_params = query
        assert not app.run().exception
        return "".join(shown.proto.body for shown in app.get("html") if 'class="own' in shown.proto.body)

    def column(table, name):
        return app.container(key=f"rows-{table}").dataframe[0].value[name].tolist()

    show("map")
    assert sorted(column("map-parts", "name")) == ["api", "web"]
    show("map", link=["api", "web"])
    assert CLIENT in column("map-pairs", "second_file")
    show("file", path="api/")
    assert sorted(column("partners", "partner")[:3]) == sorted(f"web/app/{part}.js" for part in PARTS)

    edit(api, "src/orders.py")
    found = show("suggest", open=CLIENT)
    assert "The change in the working tree of api" in found
    assert "changed with api/src/orders.py in 12 updates" in found
    edit(web, "README.md")
    assert "The change in the working tree of web" in show("suggest", repository="web")
    monkeypatch.setenv(CHECKOUT_VARIABLE, str(web.path))
    assert "The change in the working tree of web" in show("suggest")
    assert "open=api%2Fsrc%2Forders.py" in show("suggest", file="app/orders.js")
