"""`coupdate report stale-diagrams`."""

from pathlib import Path

import click

from coupdate.cli.options import format_option, warehouse_option


@click.command("stale-diagrams")
@click.option("--files", is_flag=True, help="Print a row for each diagram and file of its code.")
@format_option
@warehouse_option
def stale_diagrams(files: bool, output_format: str, warehouse: Path | None) -> None:
    """UML diagrams, and how much their code has changed since they did."""
    from coupdate.cli.output import print_rows
    from coupdate.diagrams import repository
    from coupdate.progress import note

    store = repository.build_diagrams(warehouse)
    if files:
        rows, columns = repository.diagram_code(store), list(repository.CODE_COLUMNS)
    else:
        rows, columns = repository.stale_diagrams(store), list(repository.STALE_COLUMNS)
    print_rows(rows, output_format, columns)
    images = repository.images(store)
    if not store.settings().diagrams.enabled:
        note("No image was read, because diagrams.enabled is false in coupdate.toml.")
    elif not any(image["is_static_uml"] for image in images):
        note(f"Found no UML class or component diagram among {len(images):,} committed image(s).")
    if unread := [image for image in images if image["error"]]:
        note(f"{len(unread):,} image(s) could not be read, such as {unread[0]['path']}: {unread[0]['error']}.")
