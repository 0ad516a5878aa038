"""Tells one repository's rows from those of the others in a warehouse, and of its logs."""

from coupdate.git import Repository
from coupdate.warehouse.database import literal


def own(repository: Repository) -> str:
    """A condition on the column `source`."""
    return f"source = {literal(repository.source)}"
