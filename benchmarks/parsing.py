"""Times the parser, or the attributes of pairs, on a copy of a built warehouse.

python benchmarks/parsing.py WAREHOUSE             parse the blobs of its snapshots again
python benchmarks/parsing.py WAREHOUSE --pairs N   all attributes of N pairs of its parsed files
"""

import os
import resource
import shutil
import tempfile
from pathlib import Path

import click

from coupdate.pipeline.dbt import run_command
from coupdate.sources.job import Job
from coupdate.sources.parsing import landing as parsing
from coupdate.warehouse import database
from coupdate.warehouse.store import Warehouse

PAIRS = """
    create table timed_pairs as
    with parsed as (
        select as_of, file_id from int_snapshot_blobs inner join files using (as_of, file_id) where state = 'parsed'
    )
    select one.as_of, one.file_id as first_file_id, other.file_id as second_file_id
    from parsed as one inner join parsed as other on one.file_id < other.file_id
    order by hash(one.file_id, other.file_id) limit ?
"""
ATTRIBUTES = """
    select count(*) as pairs, bit_xor(hash(attributes)) as checksum
    from ({{ pair_attributes('timed_pairs') }}) as attributes
"""


def cpu_seconds() -> float:
    """Of this process and of the children that have ended."""
    return sum(os.times()[:4])


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pairs", type=int)
def main(folder: Path, pairs: int | None) -> None:
    built = Warehouse(folder)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Warehouse(Path(scratch))
        shutil.copyfile(built.file, copy.file)
        with copy.write(built.settings()) as draft, draft.connect() as con:
            if pairs:
                con.execute(PAIRS, [pairs])
            else:
                con.execute("update raw.blobs set reader = null")
                start = cpu_seconds()
                parsing.land(Job(con, draft.settings, built.repositories()))
                size = "select count(*) as blobs, sum(size) // 1000000 as megabytes from raw.blobs"
                print(
                    database.scalar(con, "select count(*) from raw.snapshots"),
                    "snapshots",
                    database.rows(con, size),
                )
        if pairs:
            run_command(copy, ["parse", "--quiet"])
            start = cpu_seconds()
            run_command(copy, ["show", "--quiet", "--inline", ATTRIBUTES])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{cpu_seconds() - start:.1f} CPU seconds, {peak} MiB at the peak")


if __name__ == "__main__":
    main()
