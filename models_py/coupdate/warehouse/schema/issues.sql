create table if not exists learned.issue_predictions (
    issue_key varchar not null,
    type varchar not null,
    bug_probability double not null,
    probability double not null,
    label varchar,
    likely_mislabelled boolean not null,
    is_bug boolean not null,
    words varchar[] not null,
    sentence varchar,
    model varchar not null
);

create table if not exists learned.issue_sentences (
    issue_key varchar not null,
    position integer not null,
    sentence varchar not null,
    leaning double not null
);

create table if not exists learned.issue_study_projects (
    project varchar not null,
    issues integer,
    bug_share double,
    confused_share double,
    quartile integer,
    median_words double,
    reporters integer,
    age_days double
);

create table if not exists learned.issue_study_scores (
    project varchar not null,
    protocol varchar not null,
    method varchar not null,
    weighted_f double,
    bug_precision double,
    bug_recall double,
    brier double
);

create table if not exists learned.issue_study_summary (
    method varchar not null,
    projects integer,
    folds double,
    time double
);

create table if not exists learned.issue_study_comparisons (
    protocol varchar not null,
    method varchar not null,
    against varchar not null,
    projects integer,
    wins integer,
    difference double,
    lower double,
    upper double,
    p_value double
);

create table if not exists learned.issue_study_quartiles (
    quartile integer not null,
    method varchar not null,
    projects integer,
    confused_share double,
    weighted_f double
);

create table if not exists learned.issue_study_regression (
    term varchar not null,
    estimate double,
    lower double,
    upper double,
    p_value double,
    inflation double
);

create table if not exists learned.issue_study_noise (
    quartile integer,
    method varchar not null,
    flipped double not null,
    projects integer,
    weighted_f double
);
