"""Tells real bugs from other issues.

`classify` judges a frame of issues, `stored` reads what a build learned, and `study` compares the methods.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coupdate.warehouse.job import Job


def learn(job: "Job") -> None:
    """The build's step. It imports nothing heavy unless the issues have changed."""
    from coupdate.issues.stored import refresh

    refresh(job)
