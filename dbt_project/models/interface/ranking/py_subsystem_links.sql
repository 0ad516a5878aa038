with suggestions as (
    select
        least(relation.file, relation.partner) as first_file,
        greatest(relation.file, relation.partner) as second_file,
        relation.probability
    from {{ ref('int_scope_relation') }} as relation
    inner join {{ ref('files') }} as one on relation.file = one.path
    inner join {{ ref('files') }} as other on relation.partner = other.path
    where one.role != 'vendored' and other.role != 'vendored'
)

select
    first_file,
    second_file,
    sqrt(max(probability) * case when count(*) = 2 then min(probability) else 2e-2 end) as weight
from suggestions
group by first_file, second_file
having max(probability) >= 0.1
