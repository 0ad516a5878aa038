select entity, cast(sum(revs * others) as bigint) as soc
from {{ ref('int_changesets') }}
group by entity
