"""CPU seconds that the app's server spends on each page, without a browser.

python benchmarks/app_speed.py WAREHOUSE
"""

import os
import time
from pathlib import Path

import click
from streamlit.testing.v1 import AppTest

from coupdate.api import Codebase
from coupdate.bundled import bundled
from coupdate.cli.app_server import load_warm_up
from coupdate.explore import paths
from coupdate.settings.app import WAREHOUSE_VARIABLE


def timed(name: str, app: AppTest) -> None:
    spent = []
    for _ in range(2):
        start = time.process_time()
        if app.run().exception:
            raise click.ClickException(f"{name}: {app.exception[0].message}")
        spent.append(time.process_time() - start)
    print(f"{name:32} first {spent[0]:.2f}  again {spent[1]:.2f}", flush=True)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path), metavar="WAREHOUSE")
def main(folder: Path) -> None:
    codebase, start = Codebase(warehouse=folder), time.process_time()
    load_warm_up()(codebase)
    print(f"{'at start':32} {time.process_time() - start:.2f}")
    os.environ[WAREHOUSE_VARIABLE] = str(codebase.warehouse.folder)
    app = AppTest.from_file(bundled("app") / "streamlit_app.py", default_timeout=600)
    timed("overview", app)
    for view in sorted((bundled("app") / "views").glob("[!_]*.py")):
        if view.stem != "overview":
            timed(view.stem, app.switch_page(f"views/{view.name}"))
    files = paths.busiest_first(codebase)[:500:200]
    for path in files:
        app.switch_page("views/suggest.py").query_params = {"file": path}
        timed(f"suggest {path[-24:]}", app)
    app.query_params = {"file": files[0], "open": files[-1]}
    timed("suggest, with a history", app)
    for path in dict.fromkeys([*files, *filter(None, [files[-1][: files[-1].find("/") + 1]])]):
        app.switch_page("views/file.py").query_params = {"path": path}
        timed(f"file {path[-27:]}", app)
        app.query_params["view"] = "trend"
        timed("  its trend", app)


if __name__ == "__main__":
    main()
