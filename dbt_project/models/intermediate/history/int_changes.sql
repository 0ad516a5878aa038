{{ config(materialized='table') }}

with changes as (
    select
        commits.update_seq,
        events.file_id,
        max_by(events.path, events.event_seq) as path,
        max_by(events.event, events.event_seq) as event,
        max(events.commit_seq) as last_commit_seq
    from {{ ref('int_path_events') }} as events
    inner join {{ ref('int_update_commits') }} as commits on events.commit_seq = commits.commit_seq
    left join {{ source('history', 'excluded_paths') }} as excluded on events.path = excluded.path
    where events.event not in ('leave', 'stay', 'move') and excluded.path is null
    group by commits.update_seq, events.file_id
)

select *, cast(count(*) over (partition by update_seq) as int) as group_size
from changes
