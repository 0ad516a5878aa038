select entity, author, added, deleted
from {{ ref('int_maat_shares') }}
