with requested as (
    select * from {{ source('study', 'study_request') }}
)

select *, true as wants_pairs from requested
union all
-- With nothing asked for, the word bags are those of the head, and the quadratic views are empty.
select
    as_of,
    '' as extensions,
    '' as first_extensions,
    0 as after_seq,
    0 as until_seq,
    0 as group_size_limit,
    false as repeated,
    0 as known_after_seq,
    0 as known_until_seq,
    null as views_after,
    null as views_until,
    0 as seed,
    {{ setting('study.vocabulary_size', 'int') }} as vocabulary_size,
    false as wants_pairs
from {{ ref('int_snapshots') }}
where is_head and not exists (select 1 from requested)
