with snapshots as (
    select * from {{ source('history', 'snapshots') }}
),

-- A snapshot can be a merge, which is no update: it stands after the last commit that it holds.
points as (
    select updates.update_id, max(commits.commit_seq) as commit_seq
    from {{ ref('stg_updates') }} as updates
    inner join {{ ref('int_commits') }} as commits
        on
            updates.landed_at > commits.landed_at
            or (
                updates.landed_at = commits.landed_at
                and updates.source = commits.source and updates.position >= commits.position
            )
    where
        updates.update_id in (
            select snapshots.commit_id from snapshots
            union
            select snapshots.until_id from snapshots
        )
    group by updates.update_id
),

placed as (
    select
        snapshots.commit_id,
        snapshots.purpose,
        ends.commit_seq as trains_until,
        case
            when snapshots.purpose = 'head'
                then (select coalesce(max(commits.commit_seq), 0) from {{ ref('int_commits') }} as commits)
            else starts.commit_seq
        end as as_of
    from snapshots
    left join points as starts on snapshots.commit_id = starts.update_id
    left join points as ends on snapshots.until_id = ends.update_id
)

-- One point can serve several purposes.
select
    as_of,
    commit_id,
    purpose,
    purpose = 'head' as is_head,
    max(trains_until) over (partition by as_of) as trains_until
from placed
where as_of is not null
qualify row_number() over (partition by as_of order by purpose, commit_id) = 1
