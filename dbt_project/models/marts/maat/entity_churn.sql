select entity, {{ churn() }}
from {{ ref('int_maat_changes') }}
where is_listed
group by entity
