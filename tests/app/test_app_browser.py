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

import pytest
from app_pages import HOSTILE_FILE, HOSTILE_TEXT

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 300_000


@contextmanager
def serving(warehouse, folder):
    (folder / ".streamlit").mkdir(parents=True)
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


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_visit_in_chromium(copy, tmp_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    requests = []
    with serving(copy, tmp_path / "checkout") as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.set_default_timeout(PATIENCE)
        page.set_viewport_size({"width": 1300, "height": 1200})
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        issues = page.get_by_test_id("stMetricValue").nth(3)
        expect(issues).to_have_text("90")
        expect(issues).not_to_have_css("color", "rgb(255, 0, 1)")

        # A writer swaps the warehouse, and the open page follows without a click.
        with copy.write() as draft, draft.connect() as con:
            con.execute("delete from stg_issues where issue_id = '2'")
        expect(issues).to_have_text("89")

        page.get_by_test_id("stDataFrame").first.click(position={"x": 100, "y": 50})
        expect(page).to_have_url(re.compile(r"/file\?path=billing"))

        page.get_by_role("link", name="Map").click()
        page.get_by_text("Folders", exact=True).click()
        page.locator('path[aria-label*="name: login/;"]').first.click()
        expect(page).to_have_url(re.compile("folder=login"))
        page.locator('path[aria-label*="name: login/login_1.py;"]').first.click()
        expect(page).to_have_url(re.compile(r"/file\?path=login"))
        page.goto(f"{address}/suggest?file=login/login_1.py")
        found = page.get_by_test_id("stHorizontalBlock").filter(has=page.locator(".found", has_text=HOSTILE_FILE)).last
        found.get_by_role("button", name="Open").click()
        expect(page.locator(".strong")).to_have_text(HOSTILE_FILE)

        page.reload()
        expect(page.locator(".strong")).to_have_text(HOSTILE_FILE)
        with page.expect_download() as download:
            page.locator(".st-key-download-commits button:visible").click()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert rows[0]["subject"] == f"'{HOSTILE_TEXT} #90"
    assert [url for url in requests if not url.startswith((address, "blob:", "data:"))] == []
    assert [url for url in requests if "marked" in url.partition("?")[0]] == []
