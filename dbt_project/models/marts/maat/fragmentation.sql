with sums as (
    select entity, cast(sum(revs) as bigint) as total_revs, cast(sum(revs * revs) as bigint) as squares
    from {{ ref('int_maat_shares') }}
    group by entity
)

select
    entity,
    {{ two_digits('total_revs * total_revs - squares', 'total_revs * total_revs') }} as fractal_value,
    total_revs
from sums
