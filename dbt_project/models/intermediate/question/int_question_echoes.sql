-- The likeliest candidates will probably change, so what goes with them probably will too.
with candidates as (
    select * from {{ ref('int_question_candidates') }}
),

leaders as (
    select *, pow(blend, 4) / sum(pow(blend, 4)) over (partition by question_id) as share
    from candidates
    where blend_place <= 4
)

select
    candidates.question_id,
    candidates.file_id,
    sum(leaders.share * pairs.confidence_era) as echo_confidence,
    sum(leaders.share * pairs.cosine) as echo_cosine,
    sum(case when leaders.core_name = candidates.core_name then leaders.share else 0 end) as echo_same_name,
    sum(case when leaders.folder = candidates.folder then leaders.share else 0 end) as echo_same_folder
from candidates
inner join leaders on candidates.question_id = leaders.question_id and candidates.file_id != leaders.file_id
left join {{ ref('int_partners') }} as pairs
    on leaders.as_of = pairs.as_of and leaders.file_id = pairs.file_id and candidates.file_id = pairs.partner_id
group by candidates.question_id, candidates.file_id
