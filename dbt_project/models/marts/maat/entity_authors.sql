select entity, count(*) as n_authors, cast(sum(revs) as bigint) as n_revs
from {{ ref('int_maat_shares') }}
group by entity
