"""`coupdate mcp`."""

import gc
from pathlib import Path

import click

from coupdate.cli.options import warehouse_option


@click.command("mcp")
@click.argument("repo", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@warehouse_option
def command(repo: Path | None, warehouse: Path | None) -> None:
    """Serve coding agents and editors over MCP.

    The client starts this, and speaks on standard input and output. REPO defaults to the one around this folder.
    """
    from coupdate.api import Codebase
    from coupdate.server.protocol import serve

    # A short command hardly looks for garbage. A server must, since a few dead objects can hold whole syntax trees.
    gc.freeze()
    gc.set_threshold(2_000, 10, 10)
    serve(Codebase(repo, warehouse=warehouse))
