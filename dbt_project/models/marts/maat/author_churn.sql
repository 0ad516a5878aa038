select author, {{ churn() }}
from {{ ref('int_maat_changes') }}
group by author
