-- Large updates go before any pair is made, which keeps this linear in the number of changes.
with changes as (
    select changeset, entity as path, count(*) over (partition by entity) as revs
    from {{ ref('int_changesets') }}
    where size <= {{ query_variable('max_changeset_size', 30) }}
),

frequent as (
    select * from changes
    where revs >= {{ query_variable('min_file_revs', 1) }}
),

pairs as (
    select
        one.path as entity,
        other.path as coupled,
        one.revs as entity_revs,
        other.revs as coupled_revs,
        count(*) as shared_revs
    from frequent as one
    inner join frequent as other on one.changeset = other.changeset and one.path < other.path
    group by one.path, other.path, one.revs, other.revs
)

select
    entity,
    coupled,
    {{ int_div('200 * shared_revs', 'entity_revs + coupled_revs') }} as degree,
    {{ int_div('entity_revs + coupled_revs + 1', 2) }} as average_revs,
    cast(entity_revs + coupled_revs as double) / 2 as mean_revs,
    entity_revs,
    coupled_revs,
    shared_revs
from pairs
