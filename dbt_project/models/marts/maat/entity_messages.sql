select entity, message, count(*) as revs
from {{ ref('maat_identity') }}
where is_listed
group by entity, message
