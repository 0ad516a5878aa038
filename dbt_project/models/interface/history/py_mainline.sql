-- With repositories, their commits are the main line. An update that several logs hold stands once.
with updates as (
    select updates.*, {{ repository_of('updates.source') }} as repository
    from {{ source('history', 'updates') }} as updates
    where
        {{ from_git('updates.source') }}
        or not exists (
            select 1 from {{ ref('stg_updates') }} as commits
            where {{ from_git('commits.source') }}
        )
),

judged as (
    select
        updates.source,
        updates.update_id,
        updates.position,
        updates.landed_at,
        updates.is_mainline,
        -- Repositories that meet in one second take the order that int_commits gives them.
        case when updates.repository != '' then min(updates.landed_at) over (partition by updates.source) end
            as began_at,
        max(case when counted.is_work then 1 else 0 end) over (partition by updates.repository, updates.update_id)
            as work
    from updates
    left join {{ ref('int_updates') }} as counted
        on updates.source = counted.source and updates.update_id = counted.update_id
    qualify row_number() over (partition by updates.repository, updates.update_id order by updates.source) = 1
),

counted as (
    select
        *,
        row_number() over (order by landed_at, began_at, source, position) as point_seq,
        -- A filtered count here takes DuckDB quadratic time.
        sum(work) over (order by landed_at, began_at, source, position rows unbounded preceding) as updates
    from judged
)

select point_seq, update_id, position, landed_at, cast(updates as int) as updates, source
from counted
where is_mainline
