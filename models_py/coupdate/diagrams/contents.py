"""Lands what the diagrams at the head show, and the code to compare that with."""

from coupdate.diagrams import shown
from coupdate.diagrams.landing import HEAD
from coupdate.sources.job import Job
from coupdate.warehouse import database


def land(job: Job, *, is_parsed: bool) -> None:
    """The images have been classified. `is_parsed` says whether this build has also parsed the source at the head."""
    con = job.con
    if not job.settings.diagrams.enabled:
        shown.forget_all(con)
    elif job.repositories:
        shown.land(con, job.repositories, con.execute(HEAD).fetchall())
    else:
        return
    shows_names = database.scalar(con, "select count(*) from raw.diagram_names")
    if not is_parsed and (shows_names or database.scalar(con, "select count(*) from raw.blobs where source is null")):
        from coupdate.sources.parsing import landing as parsing

        parsing.land(job)  # a name that the code still uses is not called gone
    if shows_names:
        from coupdate.diagrams import defined

        defined.land(job, con.execute(HEAD).fetchall())
    else:
        con.execute("delete from raw.code_scans; delete from raw.code_reads; delete from raw.code_definitions")
