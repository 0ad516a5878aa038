{{ config(materialized='table') }}

with snapshots as (
    select * from {{ ref('int_snapshots') }}
),

trees as (
    select snapshots.as_of, trees.path, trees.blob_id, trees.mode, trees.attribute
    from snapshots
    inner join {{ source('history', 'trees') }} as trees on snapshots.commit_id = trees.commit_id
),

residents as (
    select
        snapshots.as_of,
        events.path,
        max_by(events.file_id, events.event_seq) as file_id,
        max_by(events.event, events.event_seq) in ('leave', 'delete') as is_gone,
        max(events.commit_seq) as last_seq
    from snapshots
    inner join {{ ref('int_path_events') }} as events on snapshots.as_of >= events.commit_seq
    group by snapshots.as_of, events.path
),

-- A log has no tree: its files are those that it has not deleted.
listed as (
    select trees.*, residents.file_id, residents.last_seq
    from trees
    left join residents on trees.as_of = residents.as_of and trees.path = residents.path
    union all
    select as_of, path, null as blob_id, null as mode, null as attribute, file_id, last_seq
    from residents
    where
        not is_gone
        and not exists (
            select 1 from {{ ref('stg_updates') }} as updates
            where {{ from_git('updates.source') }}
        )
),

-- A file that only a merge added has no history, and neither has the second copy of a file that two branches moved.
identified as (
    select
        listed.as_of,
        listed.path,
        listed.blob_id,
        listed.mode,
        listed.attribute,
        cast(
            case
                when
                    listed.file_id is not null
                    and row_number() over (
                        partition by listed.as_of, listed.file_id order by listed.last_seq desc, listed.path asc
                    ) = 1
                    then listed.file_id
                else -row_number() over (partition by listed.as_of order by listed.path)
            end as int
        ) as file_id
    from listed
    left join {{ source('history', 'excluded_paths') }} as excluded on listed.path = excluded.path
    where excluded.path is null
),

described as (
    {{ with_path_facts('identified') }}
)

select
    as_of,
    file_id,
    path,
    folder,
    name,
    stem,
    extension,
    coalesce(attribute, path_role) as role,
    blob_id,
    mode
from described
