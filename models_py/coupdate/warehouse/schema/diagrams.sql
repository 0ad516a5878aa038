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
