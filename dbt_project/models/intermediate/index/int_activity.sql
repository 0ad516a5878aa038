select
    as_of,
    file_id,
    count(*) as changes,
    sum(weight) as updates,
    sum(this_week) as this_week,
    sum(this_season) as this_season,
    sum(this_era) as this_era,
    sum(case when group_size = 1 then this_era else 0 end) / (sum(this_era) + 1) as alone,
    sum(this_era / group_size) as led,
    min(age) as last_age,
    max(age) as first_age,
    {{ place('as_of', 'sum(this_season + 0.2 * this_era)') }} as popularity
from {{ ref('int_past') }}
group by as_of, file_id
