with sizes as (
    select group_size, count(*) as updates
    from {{ ref('int_updates') }}
    group by group_size
)

select
    group_size,
    updates,
    cast(updates as double) / sum(updates) over () as share,
    cast(sum(updates) over (order by group_size) as double) / sum(updates) over () as cumulative_share
from sizes
