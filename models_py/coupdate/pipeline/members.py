"""What follows when repositories join a warehouse or leave it."""

from coupdate.errors import CoupdateError
from coupdate.git import Repositories
from coupdate.pipeline.request import Request
from coupdate.progress import note
from coupdate.warehouse import links
from coupdate.warehouse.record import Record
from coupdate.warehouse.store import Warehouse


def refuse_to_strand_imports(store: Warehouse, record: Record | None, request: Request, now: Repositories) -> None:
    """Between one repository and several, every path changes. Those of an import would then name no file."""
    if not (record and record.from_git and now) or record.is_joint == (len(now) > 1):
        return
    held = {row["name"] for row in store.rows("select name from raw.imports where kind != 'issues'")}
    if stranded := sorted(held.difference(request.remove_imports)):
        raise CoupdateError(
            f"Paths start with the repository's name only in a warehouse of several, so those of {', '.join(stranded)} "
            "would no longer fit. Remove such imports with `coupdate imports remove`, or name a new --warehouse."
        )


def settle(store: Warehouse, before: Record | None, now: Repositories) -> None:
    """Have exactly the checkouts of a warehouse of several find it by themselves."""
    if before and before.is_joint:
        if len(now) == 1:
            links.unlink(now[0], store.folder)
        roots = now.roots.values()
        kept = {one.name for one in now} | {one.name for one in store.repositories(before) if one.root in roots}
        for one in store.repositories(before):
            if one.root not in roots:
                links.unlink(one, store.folder)
        if left := sorted(before.heads.keys() - kept):
            note(f"The warehouse no longer holds {', '.join(left)}.")
    if len(now) > 1 and (linked := [one.name for one in now if links.link(one, store.folder)]):
        note(f"Commands in {', '.join(linked)} now use this warehouse, without --warehouse.")
