"""Each page, on a warehouse built from a small repository."""

from statistics import fmean
from urllib.parse import quote_plus

import pytest
from app_pages import (
    COUPLED,
    HOSTILE_FILE,
    HOSTILE_TEXT,
    PAGES,
    chart_rows,
    markdown,
    markup,
    metrics,
    open_page,
    plain_text,
    rerun,
    table,
    url,
)

from coupdate import Codebase, suggest
from coupdate.api import evaluation
from coupdate.explore import issues
from coupdate.pipeline.background.attempt import Attempt, AttemptFile
from coupdate.ranking.evaluation import summary
from coupdate.settings.app import WAREHOUSE_VARIABLE
from repos import amend_record, build


def key_of(warehouse, number):
    return warehouse.rows("select issue_key from issues where id = ?", [str(number)])[0]["issue_key"]


def test_overview_counts_the_history_and_finds_the_coupled_pair(shown):
    app = open_page("overview")
    assert metrics(app) == {"Updates": "94", "Files": "20", "Authors": "1", "Issues": "90", "UML diagrams": "1"}
    assert sum(row["updates"] for row in chart_rows(app, "until")) == 94
    sizes = {row["files"]: row["updates"] for row in chart_rows(app, "counted") if row["updates"]}
    assert sizes == {"2": 21, "3": 69, "5": 4}
    for name in ("couplings", "hidden-couplings"):
        first = table(app, name)[0]
        assert (first["first_file"], first["second_file"], first["updates"]) == (*COUPLED, 19)
    assert table(app, "hotspots")[0]["bug_fixes"] == shown.rows("select max(bug_fixes) as n from hotspots")[0]["n"]
    assert [row["file"] for row in chart_rows(app, "is_dark")] == [row["file"] for row in table(app, "hotspots")]
    assert not app.warning


def test_a_files_page_agrees_with_the_marts_and_reports(shown):
    path, codebase = "billing/billing_1.py", Codebase(warehouse=shown)
    app = open_page("file", path="billing_1.py", partner="billing/billing_2.py")
    (hotspot,) = shown.rows("from hotspots where file = ?", [path])
    figures = {"Updates": "updates", "Bug fixes": "bug_fixes", "Bugs": "bugs", "Lines": "lines"}
    assert {label: str(hotspot[column]) for label, column in figures.items()}.items() < metrics(app).items()
    bugs = {row["issue_key"] for row in table(app, "bugs")}
    assert len(bugs) == hotspot["bugs"] > 0
    assert all(int(key.rpartition("#")[2]) % 2 for key in bugs)
    partners = shown.rows("from file_partners where file = ? order by updates desc, partner", [path])
    assert table(app, "partners") == [
        {"partner": row["partner"], "together": row["updates"], "share": row["confidence"]} for row in partners
    ]
    assert len(table(app, "commits")) == next(r["updates"] for r in partners if r["partner"].endswith("_2.py"))
    assert [(row["author"], row["share"]) for row in table(app, "owners")] == [("dev", 1)]
    assert table(app, "routines") == [{"routine": "billing_1", "line": 1, "lines": 2}]
    app = rerun(app.button_group("view").set_value("trend"))
    quarters = codebase.report("trends", files=path, stored=True).rows
    drawn = [row["updates"] for row in chart_rows(app, "kind") if row["kind"] == "bug fixes"]
    assert drawn == [row["bug_fixes"] for row in quarters]

    (money,) = codebase.report("hotspots", files="money", by="component", stored=True).rows
    for name in ("money", "billing/"):
        app = open_page("file", path=name)
        assert metrics(app)["Bugs"] == str(money["bugs"])
        assert len(table(app, "files")) == 7
        assert (table(app, "partners")[0]["partner"], table(app, "partners")[0]["together"]) == (COUPLED[1], 19)
        assert [row["author"] for row in table(app, "owners")] == ["dev"]
    assert "Did you mean billing/rates.py" in plain_text(open_page("file", path="billing/rate.py"))


def test_suggestions_are_the_apis_and_the_selection_goes_into_the_url(shown):
    app = open_page("suggest")
    assert "The working tree has no change" in app.info[0].value
    app = rerun(app.multiselect("file").select(COUPLED[0]))
    assert url(app, "file") == [COUPLED[0]]
    expected = suggest([COUPLED[0]], warehouse=shown)
    assert expected[0].path == COUPLED[1]
    assert expected[1].reasons[0] in plain_text(app)
    places = [markup(app).index(f"open={quote_plus(found.path)}") for found in expected]
    assert places == sorted(places)

    app = open_page("suggest", file=COUPLED[0], open=COUPLED[1])
    assert len(table(app, "commits")) == 19
    assert [row["id"] for row in table(app, "cited-issues")] == [str(number) for number in range(86, 0, -5)]
    assert sum(row["updates"] for row in chart_rows(app, "changed") if row["changed"] == "together") == 19


def test_an_issue_is_found_as_the_command_line_finds_it(shown):
    for typed in ("7", "#7", key_of(shown, 7)):
        assert issues.search(shown, typed).key == key_of(shown, 7)  # and not 17 or 70
    app = open_page("suggest", issue="LOGIN crashes")
    assert "8 of 15 matches" in plain_text(app)
    assert "own found" not in markup(app)
    assert "No issue '700'" in plain_text(open_page("suggest", issue="700"))


def test_a_link_brings_back_a_diff_a_description_or_an_issue(shown):
    diff = f"--- a/{COUPLED[0]}\n+++ b/{COUPLED[0]}\n@@ -1 +1 @@\n-old\n+new\n"
    for query in ({"diff": diff}, {"about": "Work on search"}, {"issue": key_of(shown, 3)}):
        best = suggest(**query, warehouse=shown)[0]
        assert best.path in markup(open_page("suggest", **query)).split("own found")[1]


def test_a_long_text_has_a_name_in_the_url_and_its_loss_is_told(shown):
    app = rerun(open_page("suggest").text_area("about").set_value("search " * 1000))
    (name,) = url(app, "about")
    assert len(name) < 100
    assert "search/search_" in plain_text(open_page("suggest", about=name))
    assert "went when the app stopped" in open_page("suggest", about=f"kept-{'0' * 32}").warning[0].value


def test_mistakes_get_a_message_and_stale_links_still_open(shown):
    assert "The diff names no file" in plain_text(open_page("suggest", diff="not a diff"))
    assert "no history of gone.c" in plain_text(open_page("suggest", file=["gone.c", COUPLED[0]], top="-1", open="x"))
    app = open_page("map", by="nonsense", threshold="NaN", subsystem="gone")
    assert (app.select_slider("threshold").value, app.selectbox("subsystem").value) == (15, None)


def test_map_goes_from_subsystems_and_folders_down_to_files(shown):
    app = open_page("map", by="subsystem")
    search = next(row["name"] for row in table(app, "map-parts") if row["busiest"].startswith("search/"))
    for width in ("narrow", "wide"):
        drawn = {"".join(row[width].split()) for row in chart_rows(app, width)}
        assert drawn == {"".join(row["name"].split()) for row in table(app, "map-parts")}
    app = rerun(app.selectbox("subsystem").select(search))
    assert {f"search/search_{number}.py" for number in range(1, 6)} <= {row["name"] for row in chart_rows(app, "wide")}

    app = open_page("map", by="folder", threshold="5")
    assert {row["name"]: row["files"] for row in table(app, "map-parts")}["billing/"] == 7
    links = table(app, "map-links")
    assert ("billing/", "manual/") in [(row["one"], row["other"]) for row in links]
    app = rerun(app.select_slider("threshold").set_value(50))
    assert url(app, "threshold") == ["50"]
    assert 0 < len(table(app, "map-links")) < len(links)
    app = rerun(app.selectbox("folder").select("billing/"))
    assert [row["kind"] for row in chart_rows(app, "wide")] == ["file"] * 7
    assert not url(rerun(app.button[0].click()), "folder")


def test_map_groups_by_the_components_and_teams_of_the_settings(shown):
    app = open_page("map", threshold="5", link=["help", "money"])
    assert [(row["second_file"], row["first_file"]) for row in table(app, "map-pairs")][:1] == [COUPLED]
    assert {row["name"]: row["files"] for row in table(app, "map-parts")}["money"] == 7
    assert ("help", "money") in [(row["one"], row["other"]) for row in table(app, "map-links")]
    app = rerun(app.selectbox("component").select("money"))
    assert [row["kind"] for row in chart_rows(app, "wide")] == ["file"] * 7
    assert [row["name"] for row in table(open_page("map", by="team"), "map-parts")] == ["all"]


def test_trust_shows_the_stored_replay(copy):
    app = open_page("trust")
    *own, check = (row for row in summary(copy) if row["method"] == "coupdate")
    weights = [row["questions"] for row in own]
    assert metrics(app)["Ranking score"] == f"{fmean([row['mean_average_precision'] for row in own], weights):.2f}"
    recall = fmean([row["recall_at_10"] for row in own], weights)
    assert f"Of the files that a change really needed, **{recall:.0%}**" in markdown(app)
    assert f"a likely warning named it **{check['caught']:.0%}**" in markdown(app)
    assert {"coupdate", "count", "BM25"} <= {row["method"] for row in chart_rows(app, "given")}
    assert len(chart_rows(app, "observed")) == len(copy.rows("from learned.replay_calibration"))
    assert "rough" in app.warning[0].value
    assert "coupdate evaluate" in app.info[0].value

    measured = [
        ("places", "coupdate", 40, 0.4, 0.61, None, None),
        ("places", "grep", 40, 0.2, 0.33, None, None),
        ("broken", "coupdate", 60, None, None, 0.07, 0.0),
        ("likely", "coupdate", 60, None, None, None, 0.05),
    ]
    evaluation.store_lines(Codebase(warehouse=copy), [dict(zip(evaluation.COLUMNS, r, strict=True)) for r in measured])
    told = markdown(rerun(app))
    assert "led to **61%** of the edits still to make, in 40 changes. A search with grep led to 33%" in told
    assert "took away.\nIt named the line of **7%** of the forgotten edits. It gave a false alarm on **0.0%**" in told
    assert "as it is.\nIt gave a false alarm on **5.0%** of 60 complete changes" in told


def test_paths_messages_and_issues_never_reach_markdown_or_html(shown):
    issue = key_of(shown, 90)
    for name, query, expected in (
        ("suggest", {"file": "login/login_1.py", "open": HOSTILE_FILE, "issue": issue}, HOSTILE_FILE),
        ("suggest", {"file": "login/login_1.py", "about": HOSTILE_TEXT}, HOSTILE_FILE),
        ("suggest", {"file": HOSTILE_TEXT}, "**marked** <img"),
        ("suggest", {"issue": HOSTILE_TEXT}, HOSTILE_TEXT),
        ("file", {"path": HOSTILE_FILE, "partner": "login/login_1.py"}, HOSTILE_FILE),
        ("file", {"path": HOSTILE_TEXT}, HOSTILE_TEXT),
        ("issues", {"view": "read", "issue": issue}, "<img src=/marked.png>"),
    ):
        app = open_page(name, **query)
        assert expected in plain_text(app)
        assert "marked" not in markdown(app)
        assert "<img" not in markup(app)


@pytest.mark.parametrize("name", PAGES)
def test_without_a_warehouse_a_page_names_a_command_and_creates_nothing(name, tmp_path, monkeypatch):
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(tmp_path / "none"))
    assert "`coupdate " in open_page(name).info[0].value
    assert not list(tmp_path.iterdir())


def test_a_question_never_builds_a_warehouse_of_an_older_layout_again(copy):
    with copy.write() as draft, draft.connect() as con:
        amend_record(con, layout=0)
    assert "coupdate build" in open_page("suggest", file=COUPLED[0]).info[0].value
    assert copy.record().layout == 0


def test_a_damaged_warehouse_gets_a_message(tmp_path, monkeypatch):
    (tmp_path / "warehouse.duckdb").write_bytes(b"not a database" * 1000)
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(tmp_path))
    assert "is damaged" in plain_text(open_page("overview"))


def test_an_indexed_warehouse_answers_about_todays_files_and_says_what_is_not_learned(repo, monkeypatch):
    repo.commit({"paths.py": "def get_root_path(): pass\n", "gone.py": "import paths\n"})
    codebase = Codebase(repo.path)
    assert codebase.files() == ["gone.py", "paths.py"]
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(codebase.warehouse.folder))
    open_page("suggest")
    repo.commit({"gone.py": None, "caller.py": "from paths import get_root_path\nget_root_path()\n"})
    app = open_page("suggest", file="caller.py")
    assert app.multiselect("file").options == ["paths.py", "caller.py"]
    assert "defines <code>get_root_path</code>" in markup(app)
    for name in ("overview", "map", "trust", "diagrams"):
        assert any("has not been learned yet" in info.value for info in open_page(name).info)
    AttemptFile(codebase.warehouse.folder).write(Attempt({}, codebase.warehouse.version(), ""))
    assert "still being learned" in open_page("map").info[0].value


def test_the_working_trees_change_with_its_code_and_history_through_renames(repo, monkeypatch):
    price = "def net_price(amount):\n" + "".join(f"    amount += {number}\n" for number in range(9))
    caller = 'from prices import net_price\n\nnet_price("<img src=marked.png> `a`")\n'
    repo.commit({"old_prices.py": price, "cart.py": caller, "notes.txt": "Prices\n"})
    repo.rename("old_prices.py", "prices.py")
    for number in range(3):
        repo.commit({"prices.py": f"{price}# {number}\n", "notes.txt": f"{number}\n"})
    repo.touch("prices.py", "notes.txt", *(f"bulk/{number}.txt" for number in range(20)))
    codebase = Codebase(repo.path)
    codebase.files()
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(codebase.warehouse.folder))

    def check_history(given, **query):
        app = open_page("suggest", open="notes.txt", **query)
        assert "together in 4 of the 5 updates" in plain_text(app)
        assert f"changed with {given} in 4 updates, and in 1 more that do not count" in plain_text(app)
        assert [row["counts"] for row in table(app, "commits")] == ["no, over 20 files", *["yes"] * 4]
        return app

    assert "old_prices.py is now prices.py" in plain_text(check_history("prices.py", file="old_prices.py"))
    assert "Found for old_prices.py" in plain_text(open_page("file", path="old_prices.py"))

    repo.write({"prices.py": (repo.path / "prices.py").read_text().replace("net_price", "gross_price")})
    app = check_history("prices.py")
    assert app.subheader[0].value == "This change breaks"
    first = markup(app).split("own found")[1]
    assert ">cart.py:1</a>" in first
    assert '<div class="marked"><i>1</i><span><span class="kn">from</span>' in first
    assert "still imports <code>net_price</code>" in first
    assert "&lt;img src=marked.png&gt; `a`" in first

    repo.git("mv", "prices.py", "costs.py")
    check_history("costs.py")
    check_history("costs.py", diff=repo.git("diff", "-M", "HEAD"))
    assert "changed in 6 updates" in plain_text(open_page("file", path="costs.py"))


def test_a_log_alone_fills_the_pages_that_need_no_source(tmp_path, monkeypatch):
    rows = [
        f"U{number},{path},2021-{1 + number // 4:02}-{10 + number % 4},Bo,{'Fix a crash' if number % 2 else 'Add more'}"
        for number in range(40)
        for path in (f"src/part{number % 4}.c", f"include/part{number % 4}.h")
    ]
    (tmp_path / "log.csv").write_text("\n".join(["update,file,time,author,message", *rows]))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(build(warehouse=tmp_path / "held", logs=["log.csv"]).folder))
    app = open_page("overview")
    assert metrics(app) == {"Updates": "40", "Files": "8", "Authors": "1", "Issues": "0"}
    assert "Area shows updates" in markdown(app)
    assert len(chart_rows(app, "is_dark")) == 4
    assert "working tree" not in open_page("suggest").info[0].value
    app = open_page("suggest", file="src/part1.c", open="include/part1.h")
    assert "changed with src/part1.c in 10 updates" in plain_text(app)
    app = open_page("file", path="src/part1.c")
    assert (metrics(app)["Bug fixes"], table(app, "partners")[0]["partner"]) == ("10", "include/part1.h")
    assert "count-lines" not in markdown(app)
    assert len(table(open_page("map"), "map-parts")) == 4
    assert "A log holds no source code" in open_page("trust").info[0].value


def test_every_page_opens_on_one_commit_and_follows_the_next_build(repo, monkeypatch):
    repo.touch("a.py")
    monkeypatch.setenv(WAREHOUSE_VARIABLE, str(build(repo.path).folder))
    for name in PAGES:
        app = open_page(name)
        assert app.info or "too little history" in plain_text(app)
    app = open_page("overview")
    repo.touch("a.py", "b.py")
    assert "1 commit behind" in rerun(app).warning[0].value
    build(repo.path)
    assert metrics(rerun(app))["Updates"] == "2"
    assert not app.warning
