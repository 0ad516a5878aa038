with worked_on as (
    select entity, author, count(*) over (partition by author) as entities
    from {{ ref('int_maat_changes') }}
    group by entity, author
),

pairs as (
    select
        one.author,
        other.author as peer,
        count(*) as shared,
        {{ int_div('one.entities + other.entities + 1', 2) }} as average
    from worked_on as one
    inner join worked_on as other on one.entity = other.entity and one.author != other.author
    group by one.author, other.author, one.entities, other.entities
)

select *, {{ int_div('100 * shared', 'average') }} as strength
from pairs
