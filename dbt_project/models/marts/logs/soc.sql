select entity, cast(sum(entities - 1) as bigint) as soc
from {{ ref('int_scope_changes') }}
group by entity
