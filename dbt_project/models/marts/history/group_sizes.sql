with updates as (
    select update_seq, group_size
    from {{ ref('int_updates') }}
    where {{ files_by() }} = 'file' and {{ in_period('updated_at') }}
    union all
    select distinct update_seq, entities as group_size
    from {{ ref('int_scope_changes') }}
    where {{ files_by() }} != 'file'
),

sizes as (
    select group_size, count(*) as updates
    from updates
    group by group_size
)

select
    group_size,
    updates,
    cast(updates as double) / sum(updates) over () as share,
    cast(sum(updates) over (order by group_size) as double) / sum(updates) over () as cumulative_share
from sizes
