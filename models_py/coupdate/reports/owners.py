"""Who knows each file or group, and what only people who have left knew."""

from collections.abc import Sequence

from coupdate.errors import CoupdateError
from coupdate.reports.line_counts import notes_on_counts
from coupdate.reports.report import Report
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection
from coupdate.warehouse.store import Warehouse

MODELS = ("owners",)
ACTIVE_DAYS = 365

_NO_LINES = "This history has no counts of lines, so the shares are of commits."
_NOBODY = "No person has changed a file that still exists. Bots, reformatting and reverts do not count."
_NAMED = "select distinct author from commit_authors where lower(trim(?)) in (lower(author), lower(email))"


def report(
    warehouse: Warehouse, *, active_days: int = ACTIVE_DAYS, left: Sequence[str] = (), lost: bool = False
) -> Report:
    """The largest first. `left` names people who have gone, or may go, though they committed within `active_days`."""
    with warehouse.read() as con:
        leavers = [
            (typed, name) for typed in ([left] if isinstance(left, str) else left) for name in _names(con, typed)
        ]
        con.execute("set variable leavers = ?", [database.as_json(leavers)])
        con.execute("set variable active_days = ?", [active_days])
        notes = notes_on_counts(con, without_any=_NO_LINES)
        rows = database.rows(con, "from owners order by lines desc, entity")
        columns = [column[0] for column in con.description or ()]
    if not rows:
        return Report.empty(columns, _NOBODY)
    gone = [row for row in rows if row["is_lost"]]
    if lost and not gone:
        return Report.empty(columns, "People who are still here wrote some of everything.")
    notes.append(
        f"{len(gone):,} of {len(rows):,} were known only to people who have left. "
        f"They made no commit in the history's last {active_days:,} days{', or are named by --left' * bool(left)}."
    )
    return Report(columns, gone if lost else rows, notes=notes)


def _names(con: Connection, typed: str) -> list[str]:
    if names := database.column(con, _NAMED, [typed]):
        return names
    from difflib import get_close_matches

    near = get_close_matches(typed, database.column(con, "select distinct author from commit_authors"))
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise CoupdateError(f"No author has the name or address {typed}.{hint}")
