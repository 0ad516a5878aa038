-- Each model is the bytes of a NumPy .npz archive.
create table if not exists learned.models (name varchar not null, arrays blob not null);

-- A file without any suggestion has one row, with no partner.
create table if not exists learned.pair_relevance (
    file varchar not null,
    partner varchar,
    probability double,
    as_of integer not null
);

create table if not exists learned.replay (
    task varchar not null,
    method varchar not null,
    questions integer not null,
    mean_average_precision double not null,
    recall_at_10 double not null
);

create table if not exists learned.replay_calibration (
    predicted double not null,
    observed double not null,
    suggestions integer not null
);

create table if not exists learned.replay_alarms (
    method varchar not null,
    setting double,
    caught double,
    false_alarms double,
    changes integer not null
);
