select min(size) as smallest, max(size) as largest
from {{ ref('int_changesets') }}
where size > 1
