"""Times each page of the app in Chromium, from navigation until it is drawn: python benchmarks/app_speed.py CLONE

The clone must have been built. Needs Linux.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright
from tabulate import tabulate

from chromium import launch
from coupdate.api import Codebase
from coupdate.bundled import bundled
from coupdate.explore import paths
from speed import busiest_files
from timing import cpu_seconds

WATCH = """new MutationObserver(changes => {
    const inPage = ({target}) => (target.closest ? target : target.parentElement)?.closest('[data-testid=stMain]');
    if (changes.some(inPage)) window.changedAt = performance.now();
}).observe(document, {subtree: true, childList: true, characterData: true})"""
# The seconds until the page's last change, once the server has finished and every chart and table has its content.
DRAWN = """start => {
    const all = selector => [...document.querySelectorAll(selector)].filter(one => one.checkVisibility());
    const isWhole = all('[data-test-script-state=notRunning]').length && !all('[data-testid*=Skeleton]').length
        && all('[data-testid=stVegaLiteChart]').every(chart => chart.querySelector('svg, canvas'))
        && all('[data-testid=stDataFrame]').every(table => table.querySelector('canvas'));
    return isWhole && window.changedAt > start && performance.now() - changedAt > 1000 && (changedAt - start) / 1000;
}"""


@contextmanager
def serving(clone: Path) -> Iterator[tuple[str, int]]:
    """The app's address and process, once it has read ahead."""
    command = [sys.executable, "-m", "coupdate", "app", "--no-browser"]
    with subprocess.Popen(command, cwd=clone, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (site,) = re.findall(r"http://\S+", server.stdout.readline())
            spent = 0.0
            while spent + 0.05 < (spent := cpu_seconds(server.pid)):
                time.sleep(1)
            print(f"Start-up: {spent:.2f} CPU seconds\n", flush=True)
            yield site, server.pid
        finally:
            server.send_signal(signal.SIGINT)
            server.communicate()


def addresses(codebase: Codebase) -> list[str]:
    """Every page with nothing chosen, and then pages about three files and a folder."""
    views = sorted(view.stem for view in (bundled("app") / "views").glob("[!_]*.py") if view.stem != "overview")
    files = [*dict.fromkeys([paths.busiest_first(codebase)[0], *busiest_files(codebase.warehouse)[:201:200]])]
    folder = files[-1][: files[-1].find("/") + 1]
    chosen = [("map", {"by": "folder"}), *(("suggest", {"file": path}) for path in files)]
    chosen.append(("suggest", {"file": files[0], "open": files[-1]}))
    parts = [*filter(None, [*files, folder])]
    chosen += [("file", {"path": path} | more) for more in ({}, {"view": "trend"}) for path in parts]
    return [*(f"/{view}" for view in views), *(f"/{view}?{urlencode(query, safe='/')}" for view, query in chosen), "/"]


def drawn(tab: Page, start: float) -> float:
    seconds = tab.wait_for_function(DRAWN, arg=start, polling=200, timeout=60_000).json_value()
    if (failure := tab.get_by_test_id("stException")).count():
        raise SystemExit(f"{tab.url}: {failure.first.inner_text()}")
    return float(seconds)


def load(tab: Page, address: str) -> float:
    tab.goto(address, wait_until="commit")
    return drawn(tab, 0)


def follow(tab: Page, address: str) -> float:
    script = "address => { const start = performance.now(); coupdate.visit(address); return start }"
    return drawn(tab, tab.evaluate(script, address))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    clone = parser.parse_args().clone
    os.environ["COUPDATE_BACKGROUND"] = "0"
    rows: dict[str, list[float]] = {}
    with serving(clone) as (site, server), sync_playwright() as playwright:
        browser = launch(playwright)
        tab, tools = browser.new_page(viewport={"width": 1400, "height": 900}), browser.new_browser_cdp_session()
        tab.add_init_script(WATCH)

        def spent() -> tuple[float, float]:
            processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
            return cpu_seconds(server), sum(process["cpuTime"] for process in processes)

        steps = [("/, in a new browser", load, site), *((one, follow, one) for one in addresses(Codebase(clone)))]
        for name, go, address in (*steps, *steps[1:], ("/, loaded anew", load, site)):
            before, seconds = spent(), go(tab, address)
            rows.setdefault(name, []).extend(
                [seconds, *(now - then for now, then in zip(spent(), before, strict=True))]
            )
    costs = ("server's CPU", "browser's CPU")
    table = [[name, *figures] for name, figures in rows.items()]
    print(tabulate(table, ["seconds", "drawn", *costs, "drawn again", *costs], "github", ".2f"))


if __name__ == "__main__":
    main()
