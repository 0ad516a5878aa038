with updates as (
    select *, cast(year(updated_at) as string) || '-Q' || cast(quarter(updated_at) as string) as quarter
    from {{ ref('int_trend_updates') }}
)

select
    entity,
    partner,
    quarter,
    count(*) as updates,
    cast(count_if(coupling > 0) as bigint) as shared_updates,
    avg(coupling) as coupling,
    cast(sum(fix) as bigint) as bug_fixes,
    avg(fix) as fix_share
from updates
group by entity, partner, quarter
