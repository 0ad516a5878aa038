create table if not exists learned.image_blobs (
    blob_id varchar not null,
    model varchar,
    is_image boolean not null,
    is_static_uml boolean,
    probability double,
    kind varchar,
    error varchar
);
