select path as entity, updates as n_revs
from {{ ref('files') }}
where updates > 0
