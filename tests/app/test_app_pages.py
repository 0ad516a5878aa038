"""Each page, on a warehouse built from a small repository."""

import html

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
    assert not app.warning


def test_suggestions_are_the_apis_and_the_selection_goes_into_the_url(shown):
    app = open_page("suggest")
    assert "Choose a file" in app.info[0].value
    app = rerun(app.multiselect("file").select(COUPLED[0]))
    assert url(app, "file") == [COUPLED[0]]
    expected = suggest([COUPLED[0]], warehouse=shown)
    assert expected[0].path == COUPLED[1]
    assert expected[0].reasons[0] in plain_text(app)
    places = [plain_text(app).index(found.path) for found in expected]
    assert places == sorted(places)
    assert len(table(app, "commits")) == 19
    assert [row["id"] for row in table(app, "cited-issues")] == [str(number) for number in range(86, 0, -5)]
    assert sum(row["updates"] for row in chart_rows(app, "changed") if row["changed"] == "together") == 19

    app = rerun(app.button("open-1").click())
    assert url(app, "open") == [expected[1].path]
    assert f"<small>{html.escape(expected[1].path)}</small>" in markup(app)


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
    assert "does not hold: gone.c" in plain_text(open_page("suggest", file=["gone.c", COUPLED[0]], top="-1", open="x"))
    app = open_page("map", by="nonsense", threshold="NaN", subsystem="gone")
    assert (app.select_slider("threshold").value, app.selectbox("subsystem").value) == (15, None)


def test_map_goes_from_subsystems_and_folders_down_to_files(shown):
    app = open_page("map")
    search = next(row["name"] for row in table(app, "map-parts") if row["busiest"].startswith("search/"))
    app = rerun(app.selectbox("subsystem").select(search))
    assert {f"search/search_{number}.py" for number in range(1, 6)} <= {row["name"] for row in chart_rows(app, "label")}

    app = open_page("map", by="folder", threshold="5")
    assert {row["name"]: row["files"] for row in table(app, "map-parts")}["billing/"] == 7
    links = table(app, "map-links")
    assert ("billing/", "manual/") in [(row["one"], row["other"]) for row in links]
    app = rerun(app.select_slider("threshold").set_value(50))
    assert url(app, "threshold") == ["50"]
    assert 0 < len(table(app, "map-links")) < len(links)
    app = rerun(app.selectbox("folder").select("billing/"))
    assert [row["kind"] for row in chart_rows(app, "label")] == ["file"] * 7
    assert not url(rerun(app.button[0].click()), "folder")


def test_map_groups_by_the_components_and_teams_of_the_settings(shown):
    app = open_page("map", by="component", threshold="5")
    assert {row["name"]: row["files"] for row in table(app, "map-parts")}["money"] == 7
    assert ("help", "money") in [(row["one"], row["other"]) for row in table(app, "map-links")]
    app = rerun(app.selectbox("component").select("money"))
    assert [row["kind"] for row in chart_rows(app, "label")] == ["file"] * 7
    assert [row["name"] for row in table(open_page("map", by="team"), "map-parts")] == ["all"]


def test_trust_shows_the_stored_replay(shown):
    app = open_page("trust")
    own = [row for row in summary(shown) if row["method"] == "coupdate"]
    scores = [row["mean_average_precision"] for row in own if row["task"] != "check"]
    assert metrics(app)["Ranking score"] == f"{sum(scores) / len(scores):.2f}"
    assert metrics(app)["Forgotten files caught"] == f"{own[-1]['caught']:.0%}"
    assert {"coupdate", "count", "BM25"} <= {row["method"] for row in chart_rows(app, "given")}
    assert len(chart_rows(app, "observed")) == len(shown.rows("from learned.replay_calibration"))
    assert "rough" in app.warning[0].value


def test_diagrams_show_staleness_overlays_and_the_code(shown):
    app = open_page("diagrams", overlay="on")
    assert [(row["path"], row["kind"]) for row in table(app, "images")] == [("billing/classes.png", "class")]
    assert "Not linked to the code: " in plain_text(app)
    app = rerun(app.button("open-0").click())
    assert len(app.image) == 2
    assert COUPLED[0] in [row["file"] for row in table(app, "diagram-code")]
    assert len(table(open_page("diagrams", view="all"), "images")) == 2


def test_an_upload_is_classified_or_refused(shown, project):
    app = open_page("diagrams", view="upload")
    drawing = (project.repo.path / "billing/classes.png").read_bytes()
    app = rerun(app.file_uploader[0].set_value(("a.png", drawing, "image/png")))
    assert "Class diagram" in plain_text(app)
    app = rerun(app.file_uploader[0].set_value(("b.png", drawing[:200], "image/png")))
    assert "cannot be read" in plain_text(app)
    assert not app.image


def test_paths_messages_and_issues_never_reach_markdown_or_html(shown):
    issue = key_of(shown, 90)
    for name, query, expected in (
        ("suggest", {"file": "login/login_1.py", "open": HOSTILE_FILE, "issue": issue}, HOSTILE_FILE),
        ("suggest", {"file": HOSTILE_TEXT}, HOSTILE_TEXT),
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
