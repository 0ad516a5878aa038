"""Lands the definitions of the classes that diagrams show: at the head, when each was drawn, and in between.

Parsing every past version would take too long. So some versions of every file are only scanned for the types that
they name, and a file's history is parsed only if its class lacks something that a diagram shows.
"""

from collections.abc import Iterator

from coupdate.progress import track
from coupdate.sources.diagrams import spelling
from coupdate.sources.diagrams.definitions import read_definitions, types_named_in
from coupdate.sources.job import Job
from coupdate.sources.parsing import landing as parsing
from coupdate.sources.parsing import syntax
from coupdate.sources.parsing.blobs import MAX_BYTES
from coupdate.sources.parsing.languages import language_of
from coupdate.sources.text import file_text
from coupdate.warehouse import database
from coupdate.warehouse.database import Connection

_READER = 4  # raise it when a change to `definitions.py` would land other rows
_MOST_VERSIONS = 300  # of one file
_MOST_GENERATIONS = 6  # of bases
_FEW_FILES = 10
_MOST_EDITS = 10  # of one diagram
_COLUMNS = ("blob_id", "owner", "owner_key", "name", "name_key", "property_key", "kind", "line", "sort", "line_keys")

# The changes to source files, and the versions that are scanned: those at the head, those that were in force when a
# diagram was edited, and the last at each path that a file has left. A diagram's last edit is not enough: it may have
# kept a class that was gone by then.
_SAMPLES = f"""
    create or replace temp table code_changes as
    select commit_seq, path, coalesce(old_path, path) as old_path, status, old_blob_id, blob_id
    from raw.changes join py_commits using (source, update_id)
    where path in (select path from code_paths);

    create or replace temp table code_samples as
    with recursive contents as (
        select blob_id, coalesce(digest, blob_id) as content from raw.diagram_reads where format is not null
    ),
    diagram_paths as (
        select path from head_files semi join contents using (blob_id)
        union select old_path from raw.changes join diagram_paths using (path) where status = 'R'
    ),
    drawn as (
        select distinct commit_seq
        from raw.changes join py_commits using (source, update_id) join contents using (blob_id)
        anti join contents as old on old_blob_id = old.blob_id and old.content = contents.content
        where contents.content in (select content from contents semi join head_files using (blob_id))
        union select commit_seq
        from raw.changes join py_commits using (source, update_id) semi join diagram_paths using (path)
        left join contents as old on old_blob_id = old.blob_id
        left join raw.diagram_reads as new on changes.blob_id = new.blob_id
        where coalesce(old.content, old_blob_id, '') != coalesce(new.digest, changes.blob_id)
            and (new.blob_id is null or new.format is not null)
        qualify row_number() over (partition by path order by commit_seq desc) <= {_MOST_EDITS}
    ),
    stays as (
        select *, lead(commit_seq) over (partition by path order by commit_seq) as until_seq
        from (
            select commit_seq, path, blob_id from code_changes
            union all select commit_seq, old_path, null from code_changes where status = 'R'
        )
    )
    select path, blob_id, true as is_head from head_files semi join code_paths using (path)
    union select path, blob_id, false from stays
    semi join drawn on stays.commit_seq <= drawn.commit_seq and drawn.commit_seq < coalesce(until_seq, 1 << 30)
    where blob_id is not null
    union select old_path, old_blob_id, false from code_changes where status in ('D', 'R') and old_blob_id is not null
"""
# The types that a diagram names, in a picture also with a letter misread, and whether each lacks something shown.
_SHOWN = """
    with names as (
        select *, first(name_key order by position) over (partition by blob_id, box) as class_key
        from raw.diagram_names semi join head_files using (blob_id)
    ),
    known as (select distinct unnest(type_keys) as type_key from raw.code_scans),
    resolved as (
        select class_key, type_key from names join known on class_key = type_key
        union select class_key, type_key from (select distinct class_key from names where box_left is not null)
        join known on abs(length(class_key) - length(type_key)) <= 1 and levenshtein(class_key, type_key) = 1
    ),
    present as (
        select owner_key, name_key from raw.code_definitions semi join head_files using (blob_id) where kind != 'use'
    )
    select type_key, bool_or(present.name_key is null and not is_universal)
    from names join resolved using (class_key)
    left join present on type_key = owner_key and present.name_key = if(position = 0, type_key, names.name_key)
    group by all
"""
_NAMING = "from code_samples join raw.code_scans using (blob_id) where list_has_any(type_keys, $keys::varchar[])"
_SAMPLED = f"select path, blob_id from code_samples where path in (select path {_NAMING})"
# The scan also takes `class A` in a string or a comment, so the parsed samples say which files have the class.
# A class that got a new name may have done so in a file that git does not see as the same.
_HISTORY = f"""
    with homes as (
        select path {_NAMING} and (
            blob_id in (select blob_id from raw.code_definitions where list_contains($keys::varchar[], owner_key))
            or blob_id not in (select blob_id from raw.code_reads)
        )
    ),
    own as (
        from code_changes where path in (from homes) or old_path in (from homes)
        qualify row_number() over (partition by path order by commit_seq desc) <= {_MOST_VERSIONS}
    )
    select path, unnest([old_blob_id, blob_id]) from own
    union select path, blob_id from (
        from code_changes where status = 'A' and commit_seq in (select commit_seq from own where status = 'D')
        qualify count(*) over (partition by commit_seq) <= {_FEW_FILES}
    )
"""
_BASES = """
    select distinct name_key from raw.code_definitions
    where kind = 'base' and owner_key in (select unnest(?::varchar[])) and blob_id in (select unnest(?::varchar[]))
"""


def land(job: Job, files: list[tuple[str, str]]) -> None:
    """`files` are the paths and blobs at the head, whose diagrams have been read."""
    con = job.con
    paths = database.column(con, "select distinct path from raw.changes") + [path for path, _ in files]
    readers = {path: _reader(path) for path in paths if syntax.can_parse(language_of(path))}
    database.create_temporary(con, "head_files", {"path": "varchar", "blob_id": "varchar"}, [*zip(*files, strict=True)])
    database.create_temporary(con, "code_paths", {"path": "varchar"}, [[*readers]])
    con.execute(_SAMPLES)
    con.execute(
        "delete from raw.code_scans where reader not in (select unnest(?::varchar[]))", [[*{*readers.values()}]]
    )
    con.execute(
        "delete from raw.code_reads where reader not in (select unnest(?::varchar[]))", [[*{*readers.values()}]]
    )
    _scan(job)
    wanted: set[str] = set()
    _parse(job, [_SAMPLED], {key for key, _ in con.execute(_SHOWN).fetchall()}, wanted)
    _parse(job, [_SAMPLED, _HISTORY], {key for key, is_lacking in con.execute(_SHOWN).fetchall() if is_lacking}, wanted)
    con.execute("delete from raw.code_scans where blob_id not in (select blob_id from code_samples)")
    con.execute("delete from raw.code_reads where blob_id not in (select unnest(?::varchar[]))", [[*wanted]])
    _drop_unread(con)


def _reader(path: str) -> str:
    return f"{_READER}.{parsing.reader_of(language_of(path).name)}"


def _drop_unread(con: Connection) -> None:
    con.execute("delete from raw.code_definitions where blob_id not in (select blob_id from raw.code_reads)")


def _texts(job: Job, paths: dict[str, str], description: str) -> Iterator[tuple[str, str]]:
    """Leaves out the blobs that are absent, binary or too large."""
    for blob_id, content in track(job.repositories.blobs(paths, MAX_BYTES), description, len(paths)) if paths else ():
        if content is not None and (text := file_text(content)) is not None:
            yield blob_id, text


def _scan(job: Job) -> None:
    query = "select blob_id, min(path) from code_samples anti join raw.code_scans using (blob_id) group by all"
    paths = dict(job.con.execute(query).fetchall())
    texts = _texts(job, paths, "Looking for the classes that diagrams show")
    rows = ((blob_id, _reader(paths[blob_id]), sorted(types_named_in(text))) for blob_id, text in texts)
    database.append_plain_rows(job.con, "raw.code_scans", ("blob_id", "reader", "type_keys"), rows)


def _parse(job: Job, queries: list[str], keys: set[str], wanted: set[str]) -> None:
    """Parse what the queries give for these types, and then for their bases. The blobs are added to `wanted`."""
    con, seen = job.con, set(keys)
    _drop_unread(con)
    for _ in range(_MOST_GENERATIONS + 1):
        if not keys:
            return
        for query in queries:
            versions = con.execute(f"{query} order by all", {"keys": [*keys]}).fetchall()
            paths = {blob_id: path for path, blob_id in versions if blob_id}
            wanted.update(paths)
            held = set(database.column(con, "select blob_id from raw.code_reads"))
            _land_definitions(job, {blob_id: path for blob_id, path in paths.items() if blob_id not in held})
        keys = set(database.column(con, _BASES, [[*keys], [*wanted]])) - seen
        seen |= keys


def _land_definitions(job: Job, paths: dict[str, str]) -> None:
    reads = []

    def rows() -> Iterator[tuple[object, ...]]:
        for blob_id, text in _texts(job, paths, "Reading the classes that diagrams show"):
            if (found := read_definitions(paths[blob_id], text)) is not None:
                reads.append((blob_id, _reader(paths[blob_id])))
                for one in found:
                    names = one.owner, spelling.key(one.owner), one.name, *one.spelling
                    yield blob_id, *names, one.kind, one.line, one.sort, one.line_keys

    database.append_plain_rows(job.con, "raw.code_definitions", _COLUMNS, rows())
    database.append_plain_rows(job.con, "raw.code_reads", ("blob_id", "reader"), reads)
