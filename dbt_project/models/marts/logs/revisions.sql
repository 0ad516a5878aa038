select entity, cast(sum(revs) as bigint) as n_revs
from {{ ref('int_changesets') }}
group by entity
