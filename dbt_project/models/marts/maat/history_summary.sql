select
    count(distinct changeset) as commits,
    count(distinct entity) as entities,
    count(*) as entities_changed,
    count(distinct author) as authors
from {{ ref('int_maat_changes') }}
