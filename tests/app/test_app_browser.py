"""`coupdate app` itself, started in a repository that would like to configure it, and driven in Chromium."""

import csv
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from app_pages import COUPLED, HOSTILE_FILE, HOSTILE_TEXT, add_change
from playwright.sync_api import expect, sync_playwright

from chromium import CHROMIUM, launch
from coupdate import Codebase
from repos import Repo

PATIENCE = 120_000
# The texts of charts that lie on another text, or beyond the chart's side.
OVERPRINTED = """[...document.querySelectorAll('[data-testid=stVegaLiteChart] svg')].flatMap(chart => {
    const texts = [...chart.querySelectorAll('text')].filter(one => one.getAttribute('opacity') != '0');
    const [frame, ...boxes] = [chart, ...texts].map(one => one.getBoundingClientRect());
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 3 && b.top < a.bottom - 3;
    const isCut = box => box.left < frame.left - 2 || box.right > frame.right + 2;
    const isBad = box => box.width && (isCut(box) || boxes.some(one => one != box && one.width && meet(box, one)));
    return texts.filter((_, at) => isBad(boxes[at])).map(one => one.textContent);
})"""


@contextmanager
def serving(warehouse, folder):
    (folder / ".git/info/exclude").write_text("/.streamlit\n/*.py\n")
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit/config.toml").write_text('[theme]\ntextColor = "#ff0001"')
    for module in ("streamlit", "parts", "altair", "networkx"):
        (folder / f"{module}.py").write_text("raise SystemExit('the repository ran code')")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "coupdate", "app", "--port", str(port), "--warehouse", warehouse.folder]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert f"http://127.0.0.1:{port} " in server.stdout.readline()
            if (listed := Path("/proc/net/tcp")).exists():
                assert re.findall(rf"(\w+):{port:04X} 0+:0+ 0A", listed.read_text()) == ["0100007F"]
            yield f"http://127.0.0.1:{port}"
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 0
        finally:
            server.kill()


def test_a_port_in_use_is_one_message(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("app", "--port", taken.getsockname()[1], "--warehouse", tmp_path, status=2)
    assert "Choose another with --port" in result.stderr


@pytest.fixture(scope="module")
def site(project, copy_to, tmp_path_factory):
    """One server, started in a clone of the project, and one browser tab that has loaded the app."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    folder, requests = tmp_path_factory.mktemp("site"), []
    project.repo.git("clone", "-q", ".", folder / "clone")
    warehouse, clone = copy_to(folder / "warehouse"), Repo(folder / "clone", init=False)
    expect.set_options(timeout=PATIENCE)
    with serving(warehouse, clone.path) as address, sync_playwright() as playwright:
        browser = launch(playwright)
        tab = browser.new_page(viewport={"width": 800, "height": 700})
        tab.set_default_timeout(PATIENCE)
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(address)
        expect(tab.get_by_test_id("stMetric").first).to_be_visible()
        yield SimpleNamespace(tab=tab, warehouse=warehouse, clone=clone)
    assert [url for url in requests if not url.startswith((address, "blob:", "data:"))] == []
    assert [url for url in requests if "marked" in url.partition("?")[0]] == []


@pytest.fixture
def tab(site):
    site.clone.git("reset", "-q", "--hard", "origin/main")
    return site.tab


def visit(tab, address):
    """Follow a link, which is much quicker than loading the app again."""
    tab.evaluate("address => coupdate.visit(address)", address)


def is_at(tab, heading, /, **query):
    """Wait until the page with this heading is drawn for exactly these choices."""
    expect(tab.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    tab.wait_for_url(lambda url: dict(parse_qsl(urlsplit(url).query)) == query, wait_until="commit")
    expect(tab.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def click_row(tab, table, x=40):
    expect(tab.locator(f".st-key-rows-{table} td").first).to_be_attached()
    tab.locator(f".st-key-rows-{table}").get_by_test_id("stDataFrame").click(position={"x": x, "y": 50})


def test_the_overview_is_whole_follows_a_build_and_leads_to_a_hotspots_bugs(site, tab):
    visit(tab, "/")
    issues = tab.get_by_test_id("stMetricValue").nth(3)
    expect(issues).to_have_text("90")
    expect(issues).not_to_have_css("color", "rgb(255, 0, 1)")
    assert not tab.evaluate(
        "[...document.querySelectorAll('[data-testid=stMetric] *')].some(one => one.scrollWidth > one.clientWidth + 1"
        " && getComputedStyle(one).textOverflow == 'ellipsis')"
    )
    with site.warehouse.write() as draft, draft.connect() as con:
        con.execute("delete from stg_issues where issue_id = '2'")
    expect(issues).to_have_text("89")

    tab.locator('path[aria-label*="file: login/login_1.py"]').first.click()
    is_at(tab, "Bugs", path="login/login_1.py")
    tab.locator(".st-key-view").get_by_text("Updates").click()
    with tab.expect_download() as download:
        tab.locator(".st-key-download-updates button:visible").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[0]["subject"] == f"'{HOSTILE_TEXT} #90"
    tab.go_back()
    is_at(tab, "Routines", path="login/login_1.py")
    tab.go_back()
    is_at(tab, "Overview")


def test_back_retraces_each_step_through_the_map(tab):
    visit(tab, "/map?by=folder")
    is_at(tab, "All entries", by="folder")
    click_row(tab, "map-parts")
    is_at(tab, "All files", by="folder", folder="billing/")
    click_row(tab, "map-parts")  # the same cell as before
    expect(tab).to_have_url(re.compile(r"/file\?path=billing"))
    expect(tab.get_by_role("heading", name="Partners")).to_be_visible()
    tab.go_back()
    is_at(tab, "All files", by="folder", folder="billing/")
    tab.go_back()
    is_at(tab, "All entries", by="folder")
    click_row(tab, "map-links")
    expect(tab.locator(".st-key-panel-link .strong")).to_be_in_viewport()
    tab.locator('path[aria-label*="name: login/;"]').first.click()
    is_at(tab, "All files", by="folder", folder="login/")


def test_a_long_diff_survives_the_menu_back_and_reload(tab):
    diff = f"--- a/{COUPLED[0]}\n+++ b/{COUPLED[0]}\n@@ -1 +1,900 @@\n-old\n" + "+a new line\n" * 900
    visit(tab, "/suggest")
    is_at(tab, "What else changes?")
    tab.get_by_label("Diff").fill(diff)
    tab.get_by_label("Diff").press("Control+Enter")

    def is_answered():
        expect(tab.locator(".found").first).to_contain_text(COUPLED[1])
        expect(tab.get_by_label("Diff")).to_have_value(diff)
        expect(tab).to_have_url(re.compile(r"/suggest\?diff=kept-\w+$"))

    is_answered()
    tab.get_by_role("link", name="File or component").click()
    expect(tab.get_by_role("heading", name="File or component")).to_be_visible()
    tab.get_by_role("link", name="What else changes?").click()
    is_answered()
    tab.locator(".found").first.get_by_role("link").first.click()
    is_at(tab, "Partners", path=COUPLED[1])
    tab.go_back()
    is_answered()
    tab.reload()
    is_answered()


def test_the_answer_follows_the_working_tree_and_a_panel_opens_in_view(site, tab):
    visit(tab, "/suggest")
    expect(tab.get_by_text("The working tree has no change")).to_be_visible()
    site.clone.write({"login/login_1.py": (site.clone.path / "login/login_1.py").read_text() + "more = 1\n"})
    expect(tab.locator(".subject")).to_have_text("The change in the working tree: login/login_1.py")
    suggested = tab.locator(".found").filter(has=tab.get_by_role("link", name=HOSTILE_FILE))
    suggested.get_by_role("link", name="History").click()
    expect(tab.locator(".strong")).to_have_text(HOSTILE_FILE)
    expect(tab.locator(".st-key-rows-commits")).to_be_in_viewport()
    tab.get_by_role("link", name="Close").click()
    is_at(tab, "What else changes?")

    site.clone.commit({HOSTILE_FILE: None})
    expect(tab.locator(".subject")).to_contain_text(HOSTILE_FILE)  # it is not pushed, so it is still the change
    expect(suggested).to_have_count(0)


def test_the_picker_takes_a_new_path(tab):
    visit(tab, "/suggest")
    expect(tab.get_by_text("The working tree has no change")).to_be_visible()
    tab.get_by_role("combobox", name="Files").fill("login/brand_new.py")
    tab.get_by_role("option", name="login/brand_new.py").click()
    expect(tab.locator(".problem")).to_contain_text("no history of login/brand_new.py")


def test_back_and_reload_keep_a_search_and_the_issue_that_was_open(tab):
    reader = tab.locator(".st-key-panel-issue .strong")
    visit(tab, "/issues")
    is_at(tab, "Issues")
    for typed, heading in (("#7", "7: The search crashes"), ("login crashes", "89: The login crashes")):
        tab.get_by_role("searchbox").fill(typed)
        tab.keyboard.press("Enter")
        is_at(tab, "Issues", find=typed)
        expect(reader).to_contain_text(heading)
    click_row(tab, "issues")
    is_at(tab, "Issues", find="login crashes", issue="issues#89")
    expect(reader).to_be_in_viewport()
    tab.get_by_role("link", name="Which files would it change?").click()
    is_at(tab, "What else changes?", issue="issues#89")
    tab.go_back()
    is_at(tab, "Issues", find="login crashes", issue="issues#89")
    tab.go_back()
    tab.go_back()
    for step in (lambda: None, tab.reload):
        step()
        expect(reader).to_contain_text("7: The search crashes")
        expect(tab.get_by_role("searchbox")).to_have_value("#7")


def test_a_diagram_zooms_and_back_and_reload_keep_the_zoom(tab):
    def is_wide(pixels):
        script = "wide => document.querySelector('[class*=st-key-zoom] img')?.getBoundingClientRect().width == wide"
        tab.wait_for_function(script, arg=pixels)

    visit(tab, "/diagrams")
    expect(tab.locator(".card a")).to_be_visible()
    tab.locator(".st-key-gallery > div").first.click(position={"x": 60, "y": 60})  # on its picture
    is_wide(520)
    for zoom in (200, 400):
        tab.get_by_text(f"{zoom}%", exact=True).click()
        is_wide(520 * zoom // 100)
    tab.go_back()
    is_wide(1040)
    tab.reload()
    is_wide(1040)
    assert tab.locator(".st-key-zoom-200").evaluate("frame => frame.scrollWidth - frame.clientWidth") > 400
    tab.go_back()
    tab.go_back()
    is_at(tab, "Diagrams")
    expect(tab.locator(".st-key-gallery")).to_be_visible()


def test_a_failing_validation_turns_the_open_page_red(site, tab, few_suites):
    codebase = Codebase(warehouse=site.warehouse)
    codebase.validate()
    visit(tab, "/quality")
    expect(tab.get_by_test_id("stAlertContentSuccess")).to_be_visible()
    add_change(site.warehouse, "X")
    expect(tab.get_by_text("Today's rows are unchecked")).to_be_visible()
    codebase.validate()
    expect(tab.get_by_test_id("stAlertContentError")).to_contain_text("1 of 12 rules failed")
    expect(tab.get_by_test_id("stAlertContentSuccess")).to_have_count(0)
    expect(tab.locator(".st-key-rows-breach-0 td").first).to_have_text("X")


def test_experiments_are_saved_read_well_when_narrow_and_follow_back(site, tab, experimented):
    shutil.copyfile(experimented.file, site.warehouse.folder / "next").replace(site.warehouse.file)
    visit(tab, "/experiments?run=3")
    expect(tab.get_by_text("The 18 ratios from 1:1 to 1:50 all trained at 1:0.").first).to_be_visible()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="PNG").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    tab.get_by_text("Attributes", exact=True).click()
    expect(tab.locator("svg text", has_text="(level 0)").first).to_be_visible()
    assert tab.evaluate(OVERPRINTED) == []
    tab.go_back()
    is_at(tab, "Best ratio of each", run="3")
    expect(tab.locator("svg text", has_text="Unrelated pairs called related")).to_have_count(2)
    assert tab.evaluate(OVERPRINTED) == []
