select
    entity,
    author,
    count(*) as revs,
    cast(sum(added) as bigint) as added,
    cast(sum(deleted) as bigint) as deleted,
    min(log_order) as log_order
from {{ ref('int_maat_changes') }}
where is_listed
group by entity, author
