create table if not exists learned.image_blobs (
    blob_id varchar not null,
    model varchar,
    is_image boolean not null,
    is_static_uml boolean,
    probability double,
    kind varchar,
    error varchar
);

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
