-- One row per imported export. Every raw row that came from it has source = name.
create table if not exists raw.imports (
    name varchar,
    kind varchar,
    format varchar,
    file varchar,
    digest varchar,
    imported_at timestamp,
    row_count bigint
);

-- Each content that an import has read, and when it first came.
create table if not exists raw.import_versions (source varchar not null, digest varchar, imported_at timestamp);

-- One row per import, tracker and issue, and one more for each earlier version that tells what later ones lack.
-- A null text means that the export lacks the column.
create table if not exists raw.issues (
    source varchar,
    tracker varchar,
    issue_id varchar,
    title varchar,
    body varchar,
    type varchar,
    labels varchar[],
    status varchar,
    reporter varchar,
    created_at timestamp,
    updated_at timestamp,
    closed_at timestamp,
    -- The tracker's web address without its scheme, where the export gives it.
    site varchar,
    -- False if the export does not say whose it is, so that its content had to tell.
    is_named boolean,
    -- A file may be imported again with other rows, so each row remembers its own import.
    -- A row that is older than one imported before it is dated just before that one.
    digest varchar,
    imported_at timestamp,
    -- The documented table's `project` column. Two projects are never one tracker.
    project varchar
);

-- The pull requests of issue exports, which say what a commit fixed.
create table if not exists raw.pull_requests (
    source varchar not null,
    -- github, or gitlab for a merge request.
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

-- What a citation such as app#12 may call a repository: its remotes' paths, and its folder's name.
create table if not exists raw.own_sites (site varchar not null, is_remote boolean not null, source varchar not null);
