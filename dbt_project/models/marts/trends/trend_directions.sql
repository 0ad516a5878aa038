{# The two halves differ if a z-test says so at the 1% level, which a long list of files needs. #}
{% set fewest_updates, least_z = 5, 2.58 %}

with period as (
    select min(updated_at) as first_at, max(updated_at) as last_at
    from {{ ref('int_updates') }}
    where {{ in_period('updated_at') }}
),

halves as (
    select
        updates.*,
        {{ days_between('period.first_at', 'updates.updated_at') }}
        > {{ days_between('updates.updated_at', 'period.last_at') }} as is_late
    from {{ ref('int_trend_updates') }} as updates
    cross join period
),

-- Updates come in bursts of one kind, so those of one week are not independent evidence.
bursts as (
    select
        {%- for measure in ['coupling', 'fix'] %}
            avg({{ measure }}) over (partition by entity, partner, date_trunc('week', updated_at))
            - avg({{ measure }}) over (partition by entity, partner) as {{ measure }}_week_excess,
            count({{ measure }}) over (partition by entity, partner, date_trunc('week', updated_at))
                as {{ measure }}_week_updates,
        {%- endfor %}
        *
    from halves
),

compared as (
    select
        entity,
        partner,
        {%- for measure in ['coupling', 'fix'] %}
            avg({{ measure }}) filter (where not is_late) as {{ measure }}_before,
            avg({{ measure }}) filter (where is_late) as {{ measure }}_lately,
            count({{ measure }}) filter (where not is_late) as {{ measure }}_early_updates,
            count({{ measure }}) filter (where is_late) as {{ measure }}_late_updates,
            greatest(
                var_pop({{ measure }}),
                avg({{ measure }}_week_updates * power({{ measure }}_week_excess, 2))
                filter (where {{ measure }} is not null)
            ) as {{ measure }}_variance,
        {%- endfor %}
        count(*) as updates,
        cast(count_if(coupling > 0) as bigint) as shared_updates
    from bursts
    group by entity, partner
),

tested as (
    select
        {%- for measure in ['coupling', 'fix'] %}
            sqrt(
                {{ measure }}_variance
                * (1e0 / nullif({{ measure }}_early_updates, 0) + 1e0 / nullif({{ measure }}_late_updates, 0))
            ) as {{ measure }}_error,
        {%- endfor %}
        *
    from compared
)

select
    entity,
    partner,
    {%- for measure in ['coupling', 'fix'] %}
        {{ measure }}_before,
        {{ measure }}_lately,
        {%- set difference = 'abs(' ~ measure ~ '_lately - ' ~ measure ~ '_before)' %}
        case
            when least({{ measure }}_early_updates, {{ measure }}_late_updates) < {{ fewest_updates }} then null
            when {{ difference }} <= {{ measure }}_error then 'steady'
            when {{ difference }} <= {{ least_z }} * {{ measure }}_error then 'unclear'
            when {{ measure }}_lately > {{ measure }}_before then 'rising'
            else 'falling'
        end as {{ measure }}_trend,
    {%- endfor %}
    updates,
    shared_updates
from tested
