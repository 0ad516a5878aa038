select day as date, {{ churn() }}
from {{ ref('int_maat_changes') }}
group by day
