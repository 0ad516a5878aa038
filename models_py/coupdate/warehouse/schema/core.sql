create table if not exists raw.meta (name varchar not null, value varchar);

create table if not exists raw.settings (name varchar not null, value varchar not null);
