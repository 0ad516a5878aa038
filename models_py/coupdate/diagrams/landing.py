"""Classifies the images of a repository's head, once a blob."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from coupdate.diagrams import model_version, picture_text
from coupdate.diagrams.files import (
    MAX_BYTES,
    TOO_MANY_BYTES,
    named_like_image,
    starts_like_image,
)
from coupdate.git import Repositories
from coupdate.parallel import each
from coupdate.sources.job import Job
from coupdate.warehouse.database import Connection, append_plain_rows

COLUMNS = ("blob_id", "model", "is_image", "is_static_uml", "probability", "kind", "error")

# Symbolic links and submodules have other modes.
HEAD = """
    select path, blob_id from raw.trees
    where mode like '100%' and commit_id in (select commit_id from raw.snapshots where purpose = 'head')
"""


def land(job: Job, home: Path) -> None:
    """`home` holds coupdate.toml."""
    con, settings = job.con, job.settings.diagrams
    if not settings.enabled:
        con.execute("delete from learned.image_blobs")
        picture_text.forget_others(con)
        return
    if not job.repositories:
        return
    model = settings.model_path(home)
    version = model_version(job.settings, home)
    files = con.execute(HEAD).fetchall()
    named = {blob_id for path, blob_id in files if named_like_image(path)}
    con.execute(
        f"""
        delete from learned.image_blobs
        where blob_id not in (select blob_id from ({HEAD}))
            or (is_image and model is distinct from ?)
            or (not is_image and blob_id in (select unnest(?::varchar[])))
        """,
        [version, sorted(named)],
    )
    known = {blob_id for (blob_id,) in con.execute("select blob_id from learned.image_blobs").fetchall()}
    # An image may have any name, but what the parser has read as text needs no second look.
    text = con.execute("select blob_id from raw.blobs where state in ('parsed', 'text', 'minified')").fetchall()
    unread = ({blob_id for _, blob_id in files} - {blob_id for (blob_id,) in text} | named) - known
    if unread:
        rows = list(_rows(con, job.repositories, unread, named, model, version))
        append_plain_rows(con, "learned.image_blobs", COLUMNS, rows)
    picture_text.forget_others(con)


def _rows(
    con: Connection, repositories: Repositories, unread: set[str], named: set[str], model: Path | None, version: str
) -> Iterator[tuple[object, ...]]:
    sizes = repositories.sizes(unread)
    images = {blob_id for blob_id in unread & named if sizes.get(blob_id, MAX_BYTES + 1) <= MAX_BYTES}
    for blob_id in (unread & named) - images:
        # Without a version, the next build tries again.
        error = (version, TOO_MANY_BYTES) if blob_id in sizes else (None, "the clone does not hold its content")
        yield blob_id, error[0], True, None, None, None, error[1]
    for blob_id, data in repositories.blobs(sorted((unread - named) & sizes.keys()), MAX_BYTES):
        if data and starts_like_image(data):
            images.add(blob_id)
        else:
            yield blob_id, version, False, None, None, None, None
    if images:
        from coupdate.diagrams.classify import decide, glance

        ordered = sorted(images)
        contents = (data or b"" for _, data in repositories.blobs(ordered, MAX_BYTES))
        glances = each(partial(glance, model=model), contents, len(ordered), "Classifying images")
        seen = dict(zip(ordered, glances, strict=True))
        doubtful = [blob_id for blob_id, first in seen.items() if not isinstance(first, str) and first.wants_text]
        texts = picture_text.texts(con, repositories, doubtful)
        for blob_id, first in seen.items():
            said = decide(first, texts.get(blob_id), model)
            yield blob_id, version, True, said.is_static_uml, said.probability, said.kind, said.error
