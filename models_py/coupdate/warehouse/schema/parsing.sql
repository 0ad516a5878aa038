-- `source` is null in what was read from git, and else names the imported parse database.

create table if not exists raw.blobs (
    blob_key integer not null,
    blob_id varchar,
    language varchar not null,
    state varchar not null,
    size bigint,
    lines integer,
    is_generated boolean not null default false,
    reader varchar,
    source varchar
);

create table if not exists raw.blob_paths (
    path varchar not null,
    blob_id varchar,
    blob_key integer not null,
    family varchar not null,
    module varchar,
    module_rank integer not null default 0,
    source varchar
);

create table if not exists raw.blob_terms (
    blob_key integer not null,
    term varchar not null,
    n integer not null,
    source varchar
);

create table if not exists raw.blob_lines (blob_key integer not null, line_key bigint not null);

create table if not exists raw.blob_symbols (
    blob_key integer not null,
    name varchar not null,
    kind varchar not null,
    role varchar not null,
    n integer not null,
    source varchar
);

create table if not exists raw.blob_calls (
    blob_key integer not null,
    caller varchar,
    callee varchar not null,
    is_call boolean not null default true,
    n integer not null,
    source varchar
);

create table if not exists raw.blob_comments (
    blob_key integer not null,
    position integer not null,
    comment varchar not null,
    source varchar
);

create table if not exists raw.blob_packages (blob_key integer not null, package varchar not null);

create table if not exists raw.blob_includes (
    blob_key integer not null,
    written varchar not null,
    choice integer not null,
    anchor varchar not null,
    up integer not null,
    target varchar not null,
    has_extension boolean not null,
    source varchar
);

create table if not exists raw.import_rules (family varchar not null, trait varchar not null, value varchar not null);

-- What each parse database says, from which its blobs are made. `subject` is name, callee, included or comment.
create table if not exists raw.parse_facts (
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
