select entity, count(*) as n_revs
from {{ ref('int_scope_changes') }}
group by entity
