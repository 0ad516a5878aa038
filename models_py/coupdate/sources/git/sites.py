"""The names under which messages may cite this repository's own issues."""

import re

from coupdate.git import Repository
from coupdate.sources.git.own_rows import own
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

# https://host/group/app or git@host:group/app. Only the path is kept, since what comes before may hold a password.
_REMOTE = re.compile(r"(?:\w+://[^/]+/|[^/:]{2,}:(?!/))([\w./-]+?)(?:\.git)?/?")


def land_own_sites(con: Connection, repository: Repository) -> None:
    remotes = (_REMOTE.fullmatch(url.lower()) for _, url in repository.config(r"^remote\.(origin|upstream)\.url$"))
    sites = [(found[1], True) for found in remotes if found]
    folder = repository.root.name.lower().removesuffix(".git")
    con.execute(f"delete from raw.own_sites where {own(repository)}")
    sites += [(folder, False)] if folder.isprintable() else []
    database.append_plain_rows(
        con, "raw.own_sites", ("site", "is_remote", "source"), ((*site, repository.source) for site in sites)
    )
