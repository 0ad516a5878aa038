create table if not exists raw.updates (
    source varchar not null,
    update_id varchar not null,
    position integer not null,
    updated_at timestamp not null,
    landed_at timestamp not null,
    author varchar,
    email varchar,
    message varchar,
    issue varchar,
    status varchar,
    is_merge boolean default false,
    is_boundary boolean default false,
    is_mainline boolean default true
);

create table if not exists raw.changes (
    source varchar not null,
    update_id varchar not null,
    path varchar not null,
    old_path varchar,
    status varchar not null,
    old_blob_id varchar,
    blob_id varchar
);

create table if not exists raw.snapshots (commit_id varchar not null, purpose varchar not null);

create table if not exists raw.trees (
    commit_id varchar not null,
    path varchar not null,
    blob_id varchar not null,
    mode varchar not null
);
