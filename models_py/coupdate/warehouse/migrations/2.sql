-- From format 1, of coupdate 0.1.0.

alter table raw.issues add column project varchar;

-- What a parse database lends to a blob is now derived by dbt, so the copies go.
delete from raw.blob_symbols where source is not null and blob_key in (select blob_key from raw.blobs where source is null);
delete from raw.blob_calls where source is not null and blob_key in (select blob_key from raw.blobs where source is null);
delete from raw.blob_includes where source is not null and blob_key in (select blob_key from raw.blobs where source is null);
delete from raw.blob_comments where source is not null and blob_key in (select blob_key from raw.blobs where source is null);
delete from raw.blob_terms where source is not null and blob_key in (select blob_key from raw.blobs where source is null);
delete from raw.blob_paths where source is null and blob_id is null;
delete from raw.blobs where source is null and state = 'imported';

-- A line's key now ignores a byte-order mark and the end of a long line, so the diffs are read again.
drop table raw.diffs;
create table raw.diffs (update_id varchar not null, source varchar not null);
delete from raw.diff_files;
delete from raw.diff_terms;
delete from raw.diff_lines;
-- With no conditions to compare, the next build reads every commit again.
create table raw.repositories (source varchar not null, prefix varchar not null, conditions varchar not null);
insert into raw.repositories select distinct source, '', '' from raw.updates where source = 'git';
create table raw.tree_parts (commit_id varchar not null, source varchar not null, part_id varchar not null);
insert into raw.tree_parts select distinct commit_id, 'git', commit_id from raw.trees;
alter table raw.updates add column committed_at timestamp;
alter table raw.updates add column repeats varchar;
alter table raw.changes add column written_path varchar;
alter table raw.changes add column copied_from varchar;
alter table raw.updates add column co_authors varchar;
alter table raw.changes add column added_lines bigint;
alter table raw.changes add column removed_lines bigint;
alter table raw.changes add column is_binary boolean;
create table raw.line_counts (
    old_blob_id varchar not null,
    blob_id varchar not null,
    added_lines bigint not null,
    removed_lines bigint not null,
    is_binary boolean not null
);
create table raw.pull_requests (
    source varchar not null,
    host varchar not null,
    site varchar,
    number varchar not null,
    title varchar,
    body varchar,
    created_at timestamp,
    updated_at timestamp,
    closed_at timestamp,
    digest varchar not null,
    imported_at timestamp not null
);

create table raw.import_versions (source varchar not null, digest varchar, imported_at timestamp);
insert into raw.import_versions
select source, digest, min(imported_at)
from (select name as source, digest, imported_at from raw.imports union select source, digest, imported_at from raw.issues)
group by all;

alter table raw.views add column digest varchar;
update raw.views set digest = imports.digest from raw.imports where source = name;

-- Format 1 kept only the blobs of a parse database, in which symbols and calls imply each other.
-- The calls are taken as given if some have a caller, and then the symbols that they imply are not.
create table raw.parse_facts (
    source varchar not null,
    file varchar not null,
    subject varchar not null,
    name varchar,
    kind varchar,
    role varchar,
    caller varchar,
    callee varchar,
    included varchar,
    comment varchar,
    n bigint
);
insert into raw.parse_facts by name
with calls as (
    from raw.blob_calls where source in (select source from raw.blob_calls where caller is not null)
),
implied as (
    select blob_key, caller as name, 'routine' as kind, 'definition' as role from calls
    union select blob_key, callee, 'routine', 'reference' from calls
),
facts as (
    select blob_key, 'name' as subject, name, kind, role, n
    from raw.blob_symbols anti join implied using (blob_key, name, kind, role)
    union all by name select blob_key, 'callee' as subject, caller, callee, n from calls
    union all by name select distinct blob_key, 'included' as subject, written as included, 1 as n from raw.blob_includes
    union all by name select blob_key, 'comment' as subject, comment, position, 1 as n from raw.blob_comments
)
select source, path as file, facts.* exclude (blob_key, position)
from facts join raw.blob_paths using (blob_key) where source is not null order by blob_key, position;

-- An import now counts what it holds, and not what its last file had.
update raw.imports set row_count = (select count(*) from raw.updates where source = name) where kind = 'log';
update raw.imports set row_count = (select count(*) from raw.parse_facts where source = imports.name) where kind = 'parse-db';

create table if not exists raw.component_paths (path varchar not null, component varchar not null);
create table raw.own_sites (site varchar not null, is_remote boolean not null, source varchar not null);

create table if not exists raw.blob_sizes (blob_id varchar not null, lines integer);

create table if not exists raw.path_mentions (
    blob_id varchar not null,
    partner varchar not null,
    is_named boolean not null
);

-- An empty blob id stands for no file.
create table if not exists raw.routine_reads (
    old_blob_id varchar not null,
    blob_id varchar not null,
    reader varchar not null
);

create table if not exists raw.routine_edits (
    old_blob_id varchar not null,
    blob_id varchar not null,
    routine varchar not null,
    kind varchar not null,
    event varchar not null,
    line integer not null,
    lines integer not null,
    line_keys integer[]
);
create table raw.import_rules (family varchar not null, trait varchar not null, value varchar not null);

-- Format 1's doubts about labels other than `bug` were mostly wrong. The next build raises those that hold.
update learned.issue_predictions set likely_mislabelled = false where label != 'bug' or is_bug;
-- The lines of text in a picture, with their boxes in its pixels. A picture without any has one row of nulls.
create table if not exists raw.picture_texts (
    blob_id varchar not null,
    position integer,
    text varchar,
    box_left integer,
    box_top integer,
    box_right integer,
    box_bottom integer
);

-- A file that may hold a diagram. `format` is null if it holds none, or cannot be read.
create table if not exists raw.diagram_reads (
    blob_id varchar not null,
    reader varchar not null,
    format varchar,
    digest varchar,  -- of the diagrams in a text, without the prose around them
    error varchar
);

-- Position 0 of a box is its class.
create table if not exists raw.diagram_names (
    blob_id varchar not null,
    page integer not null,
    box integer not null,
    position integer not null,
    name varchar not null,
    kind varchar not null,
    name_key varchar not null,
    property_key varchar,
    is_universal boolean not null,
    is_partial boolean not null,
    line integer,
    box_left integer,
    box_top integer,
    box_right integer,
    box_bottom integer
);

-- Versions of source files: the types that they seem to name, those that were parsed, and what those define.
create table if not exists raw.code_scans (blob_id varchar not null, reader varchar not null, type_keys varchar[]);

create table if not exists raw.code_reads (blob_id varchar not null, reader varchar not null);

create table if not exists raw.code_definitions (
    blob_id varchar not null,
    owner varchar not null,
    owner_key varchar not null,
    name varchar not null,
    name_key varchar not null,
    property_key varchar,
    kind varchar not null,
    line integer not null,
    sort varchar not null,
    line_keys integer[]
);
