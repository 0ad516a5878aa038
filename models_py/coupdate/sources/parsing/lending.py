"""Gives what imported parse databases say of a path to the blobs that the snapshots have at that path.

An import keeps its rows under blob keys of its own, so that they outlive any version of the file and several imports
can describe one file. The copies made here carry the import's name too, and are made afresh by each build.
"""

from coupdate.sources.parsing.tables import next_key
from coupdate.warehouse.database import Connection, scalar

# For each table: its key, what else a row holds, and the text that must be in an old version for it to take the row.
_TABLES = {
    "blob_symbols": (("name", "kind", "role"), "max(n)", "name"),
    "blob_calls": (("caller", "callee", "is_call"), "max(n)", "concat_ws(' ', caller, callee)"),
    "blob_includes": (
        ("written", "choice"),
        "max_by(columns('^(anchor|up|target|has_extension)$'), row_id)",
        "parse_filename(written, true)",
    ),
    "blob_comments": (("position",), "max(comment)", "comment"),
    "blob_terms": (("term",), "max(n)", "term"),
}

# Without a repository files have no blobs. Each gets an empty one, even if it is only ever included.
_STAND_INS = """
    create temp table stand_ins as
    select path, coalesce(any_value(family), 'text') as family, $key + row_number() over (order by path) - 1 as blob_key
    from (select path, family from raw.blob_paths where source is not null union select path, null from raw.changes)
    group by path
"""
_LAND_STAND_INS = """
    insert into raw.blob_paths by name select * from stand_ins;
    insert into raw.blobs by name select blob_key, family as language, 'imported' as state from stand_ins;
    drop table stand_ins
"""

# ctags knows less than our parser, so it lends nothing to a file that we parsed.
_LOANS = """
    create temp table loans as
    select
        own.blob_key as borrower,
        imported.blob_key as lender,
        bool_or(own.blob_id is null or own.blob_id in (
            select blob_id from raw.trees inner join raw.snapshots using (commit_id) where purpose = 'head'
        )) as is_current,
        bool_or(own.blob_id is null) as lacks_text
    from raw.blob_paths as own
    inner join raw.blob_paths as imported on own.path = imported.path and imported.source is not null
    inner join raw.blobs as borrowers on own.blob_key = borrowers.blob_key
    inner join raw.blobs as lenders on imported.blob_key = lenders.blob_key
    where own.source is null and not (borrowers.state = 'parsed' and lenders.language = 'ctags')
    group by all
"""

# A parse database describes one moment. An older version of a file takes only the rows whose words it holds,
# so that a past snapshot does not know of a routine that was written later.
_LEND = r"""
    insert into raw.{table}
    with
    offered as (
        select loans.borrower, loans.is_current, lent.rowid as row_id, lent.*
        from loans inner join raw.{table} as lent on loans.lender = lent.blob_key
        where {wanted}
    ),
    words as (
        select borrower, row_id, unnest(regexp_extract_all(lower({text}), '[\pL\pN_]+')) as word
        from offered where not is_current
    ),
    too_new as (
        select borrower, row_id from words
        anti join raw.blob_terms as own on words.borrower = own.blob_key and words.word = lower(own.term)
        where length(word) between 2 and 64 and not regexp_matches(word, '^\d')
    )
    select borrower, {columns}, max(source)
    from offered
    anti join too_new using (borrower, row_id)
    anti join (select * from raw.{table} where source is null) as own on offered.borrower = own.blob_key and {same}
    group by all
"""

# ctags lists no uses. A word of a file counts as one if ctags saw it defined in a file of the same extension.
_INFER_REFERENCES = r"""
    create temp table inferred as
    with
    paths as (
        select distinct blob_key, source, regexp_extract(lower(path), '\.[^./]*$') as extension from raw.blob_paths
    ),
    defined as (
        select paths.extension, symbols.name, min(symbols.kind) as kind, max(symbols.source) as source
        from raw.blob_symbols as symbols
        inner join paths on symbols.blob_key = paths.blob_key and paths.source is not null and paths.extension != ''
        where symbols.blob_key in (select blob_key from raw.blobs where language = 'ctags')
        group by all
    ),
    own as (select blob_key, name, sum(n) as n from raw.blob_symbols group by all)
    select
        terms.blob_key,
        defined.name,
        min(defined.kind) as kind,
        max(terms.n - coalesce(own.n, 0)) as n,
        max(defined.source) as source
    from raw.blob_terms as terms
    inner join paths on terms.blob_key = paths.blob_key
    inner join defined on paths.extension = defined.extension and terms.term = defined.name
    left join own on terms.blob_key = own.blob_key and terms.term = own.name
    where
        terms.n > coalesce(own.n, 0)
        and terms.blob_key in (select blob_key from raw.blobs where state = 'text')
        and terms.blob_key not in (select blob_key from raw.blob_symbols where role = 'reference')
    group by all;

    insert into raw.blob_symbols by name select *, 'reference' as role from inferred;
    insert into raw.blob_calls by name select blob_key, name as callee, n, source from inferred where kind = 'routine';
    drop table inferred
"""


def lend_imported(con: Connection, *, has_repository: bool) -> None:
    if not scalar(con, "select count(*) from raw.blobs where source is not null"):
        return
    if not has_repository:
        con.execute(_STAND_INS, {"key": next_key(con)})
        con.execute(_LAND_STAND_INS)
    con.execute(_LOANS)
    for table, (key, rest, text) in _TABLES.items():
        con.execute(f"""
            delete from raw.{table}
            where source is not null and blob_key in (select blob_key from raw.blobs where source is null)
        """)
        con.execute(
            _LEND.format(
                table=table,
                text=text,
                wanted="loans.lacks_text" if table == "blob_terms" else "true",
                columns=", ".join((*key, rest)),
                same=" and ".join(f"offered.{column} is not distinct from own.{column}" for column in key),
            )
        )
    con.execute("drop table loans")
    con.execute(_INFER_REFERENCES)
