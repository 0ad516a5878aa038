"""`coupdate mcp`, through the SDK's own client."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters

import mcp_client
from coupdate import Codebase, CoupdateError
from coupdate.pipeline.background.attempt import AttemptFile
from coupdate.pipeline.request import Request
from coupdate.ranking.answering.results import Answer, Place, Suggestion
from coupdate.server import replies
from coupdate.server.worker import Worker
from coupdate.warehouse.record import Stage
from repos import Repo

PARTS = ("cart", "invoice", "stock")
INDEXING = Request(stage=Stage.INDEXED)


class Served:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def result(self, tool, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def data(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error
        return result.content[0].text

    def best(self, **arguments):
        return self.data("suggest", **arguments)["suggestions"][0]["path"]


@contextmanager
def serving(folder, *arguments, environment=os.environ):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "coupdate", "mcp", *map(str, arguments)], cwd=folder, env=dict(environment)
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(command)) as client:
        yield Served(portal, client)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("around") / "shop")
    (repo.path.parent / "secret.txt").write_text("secret")
    (repo.path / "up").symlink_to("..")
    (repo.path / "link.txt").symlink_to("../secret.txt")
    repo.commit(message="Start")
    for turn in range(15):
        part = PARTS[turn % 3]
        repo.touch(f"src/{part}.py", f"tests/test_{part}.py", message=f"Mend {part} {turn}")
    repo.touch("src/cart.py", message="Tidy \x1b[2J")
    Codebase(repo.path).refresh(INDEXING)
    return repo


@pytest.fixture(scope="module")
def served(shop):
    with serving(shop.path / "src") as served:
        yield served


def test_the_tools_are_described_in_few_words(served):
    tools = served.portal.call(served.client.list_tools).tools
    assert [tool.name for tool in tools] == ["suggest", "check", "history", "query", "reviewers"]
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert len(json.dumps([[tool.description, tool.input_schema] for tool in tools])) < 2_600
    assert {"files", "diff", "about", "base", "top"} <= tools[0].input_schema["properties"].keys()


def test_a_suggestion_is_that_of_the_command(served, shop, run):
    result = served.result("suggest", files=["src/cart.py"], top=2, diff="", base=None)
    printed = json.loads(run("suggest", "src/cart.py", "--top", 2, "--format", "json", cwd=shop.path).stdout)
    assert result.structured_content["suggestions"] == printed["suggestions"]
    assert result.structured_content["places"] == printed["places"] != []
    assert (
        "tests/test_cart.py: changed together in 5 of the 6 updates to src/cart.py"
        in result.content[0].text.split("\n")[0]
    )
    assert served.best(files=[str(shop.path / "src/stock.py")]) == "tests/test_stock.py"
    assert "invoice" in served.best(about="Mend the invoice")


@pytest.mark.parametrize("tool", ["suggest", "check"])
def test_a_clean_tree_gives_an_empty_answer(served, tool):
    answer = served.data(tool, top=20)
    assert (answer["suggestions"], answer["places"], answer["checked"]) == ([], [], True)


def test_history_names_the_shared_commits(served, shop):
    found = served.data("history", path="tests/test_cart.py", files=[str(shop.path / "src/cart.py"), "no.py"], top=2)
    assert (found["together"], found["path_alone"], found["files_alone"]) == (5, 0, 1)
    assert [commit["subject"] for commit in found["commits"]] == ["Mend cart 12", "Mend cart 9"]
    assert found["notes"] == ["The repository has no file no.py."]
    last = shop.git("rev-parse", "--short=7", "HEAD")
    own = served.result("history", path="src/cart.py", top=1).content[0].text
    assert own == f"Commits: 6.\n{last} 2020-01-18 dev: Tidy \\x1b[2J (files: 1)"


def test_a_query_is_cut_to_size(served):
    found = served.data("query", sql="select path, updates, 1.5 as path from files order by updates desc", top=1)
    assert (found["columns"], found["rows"]) == (["path", "updates", "path_3"], [["src/cart.py", 6, 1.5]])
    assert found["notes"] == ["These are only the first 1 rows."]
    long = served.result("query", sql="select repeat('x', 5000) as text from range(1000000000)", top=500)
    assert 15_000 < len(long.content[0].text) < 21_000
    assert "Cells are cut" in long.content[0].text


def test_the_tables_that_the_query_tool_names_exist(served):
    named = "select path, role, files.updates, file, partner, pairs.updates, confidence from files, file_partners pairs"
    assert served.data("query", sql=f"{named} where not exists (from hidden_couplings, hotspots, issues)")["rows"]
    assert "partner" in [row[0] for row in served.data("query", sql="describe file_partners")["rows"]]


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("suggest", {"file": "a.py"}, "The arguments are files, diff"),
        ("suggest", {"files": "src/cart.py"}, "Expected `array`"),
        ("suggest", {"top": 0}, ">= 1"),
        ("suggest", {"files": ["src/crat.py"]}, "Did you mean src/cart.py?"),
        ("suggest", {"files": ["a\0b"]}, "NUL"),
        ("suggest", {"diff": "nonsense"}, "The diff"),
        ("check", {"base": "--output=x"}, "git knows no commit"),
        ("history", {}, "`path`"),
        ("history", {"path": "no.py"}, "no file no.py"),
        ("query", {"sql": "from nowhere"}, "nowhere"),
        ("query", {"sql": "drop table files"}, "Nothing can be changed"),
        ("query", {"sql": "select 1; select 2"}, "one `select`"),
    ],
)
def test_a_bad_call_is_explained_and_survived(served, tool, arguments, said):
    assert said in served.error(tool, **arguments)
    assert served.best(files=["src/cart.py"]) == "tests/test_cart.py"


def test_an_unknown_tool_is_an_error_of_the_protocol(served):
    with pytest.raises(MCPError, match="The tools are suggest"):
        served.result("build")


def test_no_file_outside_the_repository_is_read(served, shop):
    secret = str(shop.path.parent / "secret.txt")
    for path in (secret, "../secret.txt", "src/../../secret.txt", "..\\secret.txt", "up/secret.txt", "link.txt"):
        assert "is outside" in served.error("suggest", files=[path])
        assert "is outside" in served.error("history", path="src/cart.py", files=[path])
    assert "disabled" in served.error("query", sql=f"from read_text('{secret}')")


def test_a_query_is_stopped_in_time(shop):
    with pytest.raises(CoupdateError, match="stopped after 2 seconds"):
        Codebase(shop.path).bounded_sql("select sum(hash(range)) from range(1000000000000)", seconds=2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_query_is_stopped_at_its_memory(served):
    assert "memory" in served.error("query", sql="select length(repeat('x', 1500000000))")


def test_it_keeps_up_with_edits_commits_builds_and_a_deleted_warehouse(shop, tmp_path):
    repo = Repo(tmp_path / "copy", init=False)
    shop.git("clone", "-q", ".", repo.path)
    with serving(tmp_path, repo.path) as served:
        assert not (repo.path / ".coupdate").exists()
        repo.write({"src/stock.py": "edited\n"})
        assert served.best() == "tests/test_stock.py"
        assert served.data("check")["checked"]
        repo.git("checkout", ".")

        repo.rename("tests/test_cart.py", "tests/test_basket.py")
        assert served.best(files=["src/cart.py"]) == "tests/test_basket.py"
        assert served.data("history", path="tests/test_basket.py", files=["src/cart.py"])["together"] == 5

        repo.touch("src/cart.py", "tests/test_basket.py")
        Codebase(repo.path).refresh(INDEXING)
        assert served.data("history", path="tests/test_basket.py", files=["src/cart.py"])["together"] == 6

        shutil.rmtree(repo.path / ".coupdate")
        assert served.data("query", sql="select count(*) from files where path like 'src/%'")["rows"] == [[3]]
        assert served.best(files=["src/cart.py"]) == "tests/test_basket.py"


def test_a_failure_in_the_background_reaches_the_model_once(shop, tmp_path):
    copy = shutil.copytree(shop.path, tmp_path / "copy", symlinks=True)
    (copy / ".coupdate/warehouse.draft").write_text("in the way")
    with serving(copy, environment={"PYTHONPATH": os.environ.get("PYTHONPATH", "")}) as served:
        assert served.data("suggest", files=["src/cart.py"])["notes"] == []
        attempt = AttemptFile(copy / ".coupdate")
        while not ((found := attempt.read()) and found.failure):
            time.sleep(0.1)
        with attempt.held(60):  # the process has ended
            pass
        served.data("history", path="src/cart.py")
        served.error("suggest", files=["src/crat.py"])
        assert "in the background failed" in served.result("check").content[0].text
        assert served.data("suggest", files=["src/cart.py"])["notes"] == []


def test_the_api_too_refuses_a_path_through_a_link(shop):
    with pytest.raises(CoupdateError, match="is outside"):
        Codebase(shop.path).suggest(["up/secret.txt"])


def test_outside_a_repository_it_starts_and_says_what_is_wrong(tmp_path):
    with serving(tmp_path) as served:
        assert "repository" in served.error("suggest", about="anything")


def test_standard_output_holds_only_the_protocol_and_a_broken_line_is_survived(shop, tmp_path):
    shop.git("clone", "-q", ".", tmp_path / "copy")
    with mcp_client.Client(tmp_path / "copy") as client:  # which reads each line as JSON
        client.send("{not json")
        assert client.call("suggest", files=["src/cart.py"])["suggestions"]
    assert client.process.returncode == 0


def test_an_idle_server_lets_go_of_the_warehouse(shop, monkeypatch):
    monkeypatch.chdir(shop.path)
    codebase = Codebase()
    write = [sys.executable, "-c", "import duckdb, sys; duckdb.connect(sys.argv[1])", codebase.warehouse.file]

    async def ask_and_rest():
        await worker.run(lambda codebase, _: codebase.suggest(["src/cart.py"]))
        assert subprocess.run(write, capture_output=True).returncode
        await asyncio.sleep(0.02)
        await worker.run(lambda *_: None)  # its turn comes after the closing
        subprocess.run(write, check=True)

    with Worker(codebase, idle_seconds=0.01) as worker:
        asyncio.run(ask_and_rest())


def test_warnings_say_their_level_and_what_was_left_out():
    files = [Suggestion(path, 0.9, True, ["one", "two", "three"], "likely") for path in ("a.c", "b.c")]
    place = Place("c.c", 7, "main", "  old();", 1.0, True, "broken", ["`old` is gone"], [])
    assert replies.checked(Answer(files, [place], checked=False, notes=["Too big."]), top=1).lines == [
        "The change was not read in full.",
        "100% !broken c.c:7 in main `old();`: `old` is gone",
        "90% !likely a.c: one; two",
        "Too big.",
        "There are more warnings: raise `top`.",
    ]
