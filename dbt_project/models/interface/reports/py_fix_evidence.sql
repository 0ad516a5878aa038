select
    max(evidence) as evidence,
    count(*) as updates,
    count_if(is_covered) as covered_updates,
    count_if(is_fix) as bug_fixes,
    cast(min(case when is_covered then updated_at end) as date) as first_day,
    cast(max(case when is_covered then updated_at end) as date) as last_day
from {{ ref('int_update_fixes') }}
