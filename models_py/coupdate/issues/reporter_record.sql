-- Each issue's reporter as of its date. `is_bug` is null wherever the learner may not see the label.
-- This is not a dbt model because it runs again for each fold, and on exports without a warehouse.
with moments as (
    -- Issues with one timestamp, as a migration leaves them, do not see each other.
    select
        reporter,
        created_at,
        count(*) as filed,
        count(is_bug) as labelled,
        count(case when is_bug then 1 end) as bugs
    from issues
    where reporter <> '' and created_at is not null
    group by reporter, created_at
),

records as (
    select
        reporter,
        created_at,
        sum(filed) over earlier as filed,
        sum(labelled) over earlier as labelled,
        sum(bugs) over earlier as bugs,
        min(created_at) over earlier as first_filed_at
    from moments
    window earlier as (partition by reporter order by created_at rows between unbounded preceding and 1 preceding)
)

select
    cast(coalesce(records.filed, 0) as integer) as reporter_issues,
    cast(coalesce(records.labelled, 0) as integer) as reporter_labelled,
    cast(coalesce(records.bugs, 0) as integer) as reporter_bugs,
    coalesce(epoch(records.created_at) - epoch(records.first_filed_at), 0) / 86400 as reporter_days
from issues
left join records on issues.reporter = records.reporter and issues.created_at = records.created_at
order by issues.row_index
