"""The parse database: what each version of each file defines, uses, includes and says."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coupdate.warehouse.job import Job


def land(job: Job) -> None:
    """Read the blobs of the snapshots that have not been read yet, and forget the unused ones."""
    from coupdate.sources.parsing import landing

    landing.land(job)
