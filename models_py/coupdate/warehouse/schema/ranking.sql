-- Each model is the bytes of a NumPy .npz archive.
create table if not exists learned.models (name varchar not null, arrays blob not null);

-- A file without any suggestion has one row, with no partner.
create table if not exists learned.pair_relevance (
    file varchar not null,
    partner varchar,
    probability double,
    as_of integer not null
);
