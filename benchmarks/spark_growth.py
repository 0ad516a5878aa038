"""Times the way from raw rows to `relevant_pairs` on both engines, on generated histories of growing length.

python benchmarks/spark_growth.py 50000 500000
"""

import tempfile
from pathlib import Path

import click

from coupdate.pipeline.analyst import OURS
from coupdate.pipeline.dbt import parsed_project, run_models
from coupdate.pipeline.spark import find_destination
from coupdate.pipeline.spark.exchange import open_exchange
from coupdate.settings import Settings
from coupdate.warehouse import database
from coupdate.warehouse.draft import Draft
from coupdate.warehouse.store import Warehouse
from spark_build import timed

# A file for every ten updates, and in each update one to six files that lie near each other.
_HISTORY = (
    """
    insert into raw.updates by name
    select 'log' as source, 'u' || n as update_id, n as position, 'Change ' || n as message, 'dev' || n % 50 as author,
        timestamp '2000-01-01' + to_minutes(n) as updated_at, updated_at as landed_at
    from range($updates) as numbers(n)
    """,
    """
    insert into raw.changes by name
    select distinct 'log' as source, 'u' || n as update_id, 'M' as status,
        'src/f' || (hash(n) % ($updates // 10) + hash(n, k) % 30) || '.c' as path
    from range($updates) as numbers(n), range(6) as slots(k)
    where k <= hash(-n) % 6
    """,
    "insert into raw.snapshots values ('u' || ($updates - 1), 'head', null)",
)
_TOTALS = "select count(*), sum(updates), bit_xor(hash(first_file, second_file, updates)) from relevant_pairs"


def measure(draft: Draft, updates: int) -> None:
    with draft.connect() as con:
        database.append_plain_rows(con, "raw.settings", ("name", "value"), draft.settings.rows())
        for statement in _HISTORY:
            con.execute(statement, {"updates": updates})
    parsed_project(draft, OURS, "duckdb"), parsed_project(draft, OURS, "spark")
    with timed(f"{updates:,} updates, duckdb"):
        run_models(draft, OURS, ["+relevant_pairs"])
        with draft.connect() as con:
            expected = con.execute(_TOTALS).fetchall()
    destination = find_destination(draft.settings.spark, draft.folder)
    with timed(f"{updates:,} updates, spark"), open_exchange(draft, destination) as exchange, draft.connect() as con:
        exchange.run(con, ["relevant_pairs"])
        exchange.bring_back(con, ["relevant_pairs"])
        found = con.execute(_TOTALS).fetchall()
    print(f"{expected[0][0]:,} pairs, {'the same' if found == expected else 'NOT the same'} on both", flush=True)


@click.command()
@click.argument("sizes", type=click.IntRange(10), nargs=-1, required=True)
def main(sizes: tuple[int, ...]) -> None:
    for updates in sizes:
        with tempfile.TemporaryDirectory() as folder, Warehouse(Path(folder)).write(Settings()) as draft:
            measure(draft, updates)


if __name__ == "__main__":
    main()
