select
    known_until,
    file_id,
    sum(weight) as updates,
    sum(this_week) as this_week,
    sum(this_season) as this_season,
    sum(this_era) as this_era,
    sum(case when group_size = 1 then this_era else 0 end) / (sum(this_era) + 1) as alone,
    sum(this_era / group_size) as led,
    min(age) as last_age,
    max(age) as first_age
from {{ ref('int_question_past') }}
group by known_until, file_id
