{{ config(materialized='ephemeral') }}

-- A stint is one author's work in one week. A change is often finished in a second commit.
with changes as (
    select
        files.as_of,
        files.file_id,
        updates.author,
        date_trunc('week', updates.updated_at) as week,
        max(exp((updates.update_seq - files.as_of) / 1000e0)) as freshness
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    inner join {{ ref('int_indexed_files') }} as files on changes.file_id = files.file_id
    where files.as_of - updates.update_seq between 0 and 4000 and updates.noise is null and updates.group_size <= 60
    group by all
),

stints as (
    select *, count(*) over (partition by as_of, author, week) as stint_files
    from changes
    qualify stint_files between 2 and 60
),

weighed as (
    select *, freshness / (sum(freshness) over (partition by as_of, file_id) + 0.5) as share
    from stints
)

select
    one.as_of,
    one.file_id,
    other.file_id as partner_id,
    sum(one.share / sqrt(one.stint_files - 1)) as share
from weighed as one
inner join weighed as other on one.as_of = other.as_of and one.author = other.author and one.week = other.week
where one.file_id != other.file_id
group by one.as_of, one.file_id, other.file_id
