{%- set given = 'cast(' ~ query_variable('age_time_now', 'null') ~ ' as date)' %}

-- A day that is given starts at midnight, so its own changes are yet to come.
with latest as (
    select entity, max(day) as day, coalesce({{ given }}, current_date) as today
    from {{ ref('int_maat_changes') }}
    where is_listed and day < coalesce({{ given }}, current_date + 1)
    group by entity
)

select
    entity,
    cast(
        12 * (year(today) - year(day)) + month(today) - month(day)
        - case when dayofmonth(today) < dayofmonth(day) and today != last_day(today) then 1 else 0 end as int
    ) as age_months
from latest
