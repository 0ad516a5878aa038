"""CPU seconds that the server spends on each page, without a browser: python tests/app/time_pages.py WAREHOUSE"""

import os
import sys
import time
from pathlib import Path

from app_pages import PAGES, SCRIPT, rerun
from streamlit.testing.v1 import AppTest

from coupdate.explore import paths, server
from coupdate.warehouse.store import Warehouse


def timed(name, app):
    spent = []
    for _ in range(2):
        start = time.process_time()
        rerun(app)
        spent.append(time.process_time() - start)
    print(f"{name:32} first {spent[0]:.2f}  again {spent[1]:.2f}", flush=True)


def main(warehouse):
    start = time.process_time()
    server.import_early()
    server.prepare(warehouse)
    print(f"{'at start':32} {time.process_time() - start:.2f}")
    os.environ[server.WAREHOUSE_VARIABLE] = str(warehouse.folder)
    app = AppTest.from_file(SCRIPT, default_timeout=600)
    timed(PAGES[0], app)
    for name in PAGES[1:]:
        timed(name, app.switch_page(f"views/{name}.py"))
    app.switch_page("views/suggest.py")
    for path in paths.busiest_first(warehouse)[:500:100]:
        app.query_params["file"] = path
        timed(path[-32:], app)


if __name__ == "__main__":
    main(Warehouse(Path(sys.argv[1])))
