"""Lands the component of each path, as the settings name them."""

from collections.abc import Collection

from coupdate.settings.groups import Groups, listed
from coupdate.sources.exclusions import every_path, matcher
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection


def land_components(con: Connection, components: Groups) -> None:
    con.execute("delete from raw.component_paths")
    if components:
        found = components_of(every_path(con), components)
        database.append_plain_rows(con, "raw.component_paths", ["path", "component"], found.items())


def components_of(paths: Collection[str], components: Groups) -> dict[str, str]:
    """A component that lies inside another keeps its files. Of two that merely overlap, the first keeps them."""
    matched = {name: set(filter(matcher(patterns), paths)) for name, patterns in listed(components).items()}
    found: dict[str, str] = {}
    for name, own in matched.items():
        for path in own.difference(*(inner for inner in matched.values() if inner < own)):
            found.setdefault(path, name)
    return found
