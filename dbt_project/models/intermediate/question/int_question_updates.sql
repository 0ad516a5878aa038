with earlier as (
    select
        seeds.question_id,
        past.as_of,
        past.update_seq,
        max(past.group_size) as group_size,
        count(*) as shared,
        count(*) / max(seeds.known) as cover,
        sum(1 / sqrt(seeds.this_era + 1)) as telling,
        max(past.this_era) * pow(count(*) / max(seeds.known), 2) as likeness
    from {{ ref('int_question_seeds') }} as seeds
    inner join {{ ref('int_past') }} as past
        on seeds.as_of = past.as_of and seeds.file_id = past.file_id
    group by seeds.question_id, past.as_of, past.update_seq
)

-- A file with thousands of updates is known well enough from its latest and closest ones.
select *, likeness / (sum(likeness) over (partition by question_id) + 0.3) as share
from earlier
qualify {{ place('question_id', 'likeness * telling', '-update_seq') }} <= 400
