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
