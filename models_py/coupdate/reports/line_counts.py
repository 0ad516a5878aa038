"""What a report on lines says of the changes that have no count."""

from coupdate.errors import CoupdateError
from coupdate.warehouse.database import Connection

_REMEDY = (
    "A log has them if it was made with `git log --numstat`; if an earlier coupdate imported it, import it again. "
    "A repository's are counted by `coupdate build --count-lines`."
)


def notes_on_counts(con: Connection, *, without_any: str | None = None) -> list[str]:
    """`without_any` is what to say if no change has a count. By default that is an error."""
    [(changes, counted)] = con.execute("select count(*), count(added_lines) from changes").fetchall()
    if counted == changes:
        return []
    if counted:
        return [f"{changes - counted:,} of the {changes:,} changes have no counts of lines, and add none. {_REMEDY}"]
    if without_any:
        return [without_any]
    raise CoupdateError(f"This report needs counts of lines, and the history has none. {_REMEDY}")
