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
    is_mainline boolean default true,
    is_blame_ignored boolean default false,
    parent_id varchar,
    committed_at timestamp,
    repeats varchar,  -- the commit that made the same change on another branch
    co_authors varchar  -- a line `Name <address>` for each
);

create table if not exists raw.changes (
    source varchar not null,
    update_id varchar not null,
    path varchar not null,
    old_path varchar,
    status varchar not null,
    old_blob_id varchar,
    blob_id varchar,
    written_path varchar,  -- as the commit has it, if a merge moved its repository into this one
    copied_from varchar,
    -- Only from a log that has them.
    added_lines bigint,
    removed_lines bigint,
    is_binary boolean
);

-- Empty until something needs them. An added or deleted file has an empty id on one side.
create table if not exists raw.line_counts (
    old_blob_id varchar not null,
    blob_id varchar not null,
    added_lines bigint not null,
    removed_lines bigint not null,
    is_binary boolean not null
);

create table if not exists raw.repositories (
    source varchar not null,
    prefix varchar not null,  -- of its paths: empty for the only one, or else its name and a slash
    conditions varchar not null  -- what git's answers depended on, besides the head, when the commits were read
);

create table if not exists raw.snapshots (commit_id varchar not null, purpose varchar not null, until_id varchar);

create table if not exists raw.trees (
    commit_id varchar not null,
    path varchar not null,
    blob_id varchar not null,
    mode varchar not null,
    attribute varchar
);

-- A snapshot goes by one commit. Its tree has the files of each repository, as they were at `part_id`.
create table if not exists raw.tree_parts (
    commit_id varchar not null,
    source varchar not null,
    part_id varchar not null
);

create table if not exists raw.excluded_paths (path varchar not null);

create table if not exists raw.component_paths (path varchar not null, component varchar not null);

create table if not exists raw.diffs (update_id varchar not null, source varchar not null);

create table if not exists raw.diff_files (
    update_id varchar not null,
    path varchar not null,
    added_lines integer not null,
    removed_lines integer not null,
    comment_lines integer not null,
    hunks integer not null,
    is_deleted boolean not null
);

create table if not exists raw.diff_terms (
    update_id varchar not null,
    path varchar not null,
    term varchar not null,
    added integer not null,
    removed integer not null,
    context integer not null,
    in_heading boolean not null,
    is_declared boolean not null,
    was_declared boolean not null,
    is_used boolean not null
);

create table if not exists raw.diff_lines (
    update_id varchar not null,
    path varchar not null,
    line_key bigint not null,
    side varchar not null
);
