"""Runs the Streamlit app on loopback, apart from the repository that it shows."""

import os
import runpy
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial

import click

from coupdate.api import Codebase
from coupdate.api.diagrams import MAX_BYTES
from coupdate.bundled import bundled
from coupdate.errors import CoupdateError
from coupdate.progress import note
from coupdate.settings.app import CHECKOUT_VARIABLE, WAREHOUSE_VARIABLE

ADDRESS = "127.0.0.1"
FIRST_PORT = 8501

# These outrank the user's own Streamlit files and variables.
_OPTIONS = {
    "server.address": ADDRESS,
    "server.allowedHosts": [ADDRESS, "localhost"],  # against DNS rebinding
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableCORS": True,
    "server.enableStaticServing": False,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": MAX_BYTES >> 20,
    "browser.gatherUsageStats": False,
    "browser.serverAddress": ADDRESS,
    "client.allowedOrigins": [],
    "client.disableDataExport": True,  # tables have our own download, which is safe in a spreadsheet
    "client.showErrorDetails": "type",
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#1f6fc5",
    "theme.dark.primaryColor": "#4c9be8",
}


def serve(codebase: Codebase, port: int | None = None, *, open_browser: bool = False) -> None:
    """Block until the process is interrupted."""
    warehouse = codebase.opened()
    warehouse.record()  # a damaged warehouse stops here
    port = free_port(port)
    try:
        codebase.files()  # like any question, this indexes the repository and has learning follow
        here = codebase.workspace(warehouse.required_record()).here
        os.environ[CHECKOUT_VARIABLE] = str(here.root) if here else ""
    except CoupdateError as error:  # a later build, perhaps of a log, will still be shown
        note(str(error))
    options = _OPTIONS | {"server.port": port}
    os.environ[WAREHOUSE_VARIABLE] = str(warehouse.folder)
    # Streamlit reads .streamlit/ from the current folder, which is usually the repository under analysis.
    with tempfile.TemporaryDirectory(prefix="coupdate-") as empty, chdir(empty):
        from streamlit import net_util
        from streamlit.web import bootstrap

        # To judge a request from a foreign page, Streamlit would ask an outside host for this computer's address.
        for lookup in ("get_external_ip", "get_internal_ip"):
            setattr(net_util, lookup, lambda: None)
        bootstrap.load_config_options(options)
        prepare = partial(load_warm_up(), codebase)
        threading.Thread(target=_greet, args=(port, open_browser, prepare), daemon=True).start()
        bootstrap.run(str(bundled("app") / "streamlit_app.py"), False, [], options)


def free_port(wanted: int | None) -> int:
    cause = None
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            socket.create_server((ADDRESS, port)).close()
        except OSError as error:
            cause = os.strerror(error.errno or 0)
        else:
            return port
    raise CoupdateError(f"The app cannot use port {wanted or FIRST_PORT} ({cause}). Choose another with --port.")


def _greet(port: int, open_browser: bool, prepare: Callable[[], None]) -> None:
    """Give the address once it answers."""
    while True:
        with suppress(OSError), socket.create_connection((ADDRESS, port)):
            break
        time.sleep(0.1)
    url = f"http://{ADDRESS}:{port}"
    click.echo(f"The app is at {url} (Ctrl+C stops it).")
    if open_browser:
        click.launch(url)
    prepare()


def load_warm_up() -> Callable[[Codebase], None]:
    """Run the app's start-up script, which imports what the pages need, and give its function that reads ahead."""
    prepare: Callable[[Codebase], None] = runpy.run_path(str(bundled("app") / "warm_up.py"))["prepare"]
    return prepare
