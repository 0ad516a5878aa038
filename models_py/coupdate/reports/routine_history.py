"""How far back a report on routines looks, and having that much read."""

from coupdate.errors import CoupdateError
from coupdate.reports.scope import IN_PERIOD, Scoped

MODELS = ("py_routine_versions",)
NOT_IN_LOGS = "An update log holds no source code; run it in a git repository, without --log."
DEPTH = 1000  # updates


def with_routines(warehouse: Scoped, depth: int | None) -> tuple[Scoped, list[str]]:
    """The warehouse, bound to the latest `depth` updates of its period, and notes on what that leaves out.

    0 means all. The default is all if the period has a start, and else `DEPTH`.
    """
    if depth is not None and depth < 0:
        raise CoupdateError("The depth is a number of updates, or 0 for all.")
    depth = (0 if warehouse.scope.since else DEPTH) if depth is None else depth
    [latest] = warehouse.rows(
        f"""
        select min(update_seq) as first_seq, min(landed_at)::date as first_day, count(*) < max(updates) as is_cut
        from (select *, count(*) over () as updates from py_updates where {IN_PERIOD} order by update_seq desc limit ?)
        """,
        [depth or None],
    )
    warehouse = warehouse.having(routines_from=latest["first_seq"] or 2**31 - 1)
    if not warehouse.required_record().repositories:
        return warehouse, [NOT_IN_LOGS]
    notes = [] if warehouse.is_stored else _read(warehouse)
    if latest["is_cut"]:
        notes.append(
            f"This covers the latest {depth:,} updates, from {latest['first_day']}. "
            "For more, give --since or --depth (0 for all)."
        )
    return warehouse, notes


def _read(warehouse: Scoped) -> list[str]:
    from coupdate.sources import routines

    with warehouse.read() as con:
        unread = routines.unread(con)
    repositories = warehouse.repositories()
    sizes = routines.readable(repositories, unread) if unread and repositories else {}
    if sizes:
        with warehouse.write() as draft, draft.connect() as con:
            routines.land_routines(con, repositories, sizes)
    if missing := len(unread) - len(sizes):
        return [
            f"{missing:,} changes are left out, because git lacks their files. "
            "In a partial clone, get them with `git fetch --refetch --no-filter`."
        ]
    return []
