"""The option that every report takes."""

import click

from coupdate.cli.options import EXISTING_FILE

log_option = click.option(
    "-l",
    "--log",
    "logs",
    type=EXISTING_FILE,
    multiple=True,
    help="Report on this update log alone, not on a repository or warehouse. Repeatable.",
)
