select entity, author, revs as author_revs, cast(sum(revs) over (partition by entity) as bigint) as total_revs
from {{ ref('int_maat_shares') }}
