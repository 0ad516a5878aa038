-- The likeliest candidates will probably change, so what goes with them probably will too.
with candidates as (
    select * from {{ ref('int_question_candidates') }}
),

leaders as (
    select *, pow(blend, 4) / sum(pow(blend, 4)) over (partition by question_id) as share
    from candidates
    where blend_place <= 4
),

pairs as (
    {{ co_changes('leaders') }}
)

select
    candidates.question_id,
    candidates.file_id,
    sum(leaders.share * pairs.this_era / (of_leader.this_era + 1)) as echo_confidence,
    sum(leaders.share * pairs.this_era / sqrt((of_leader.this_era + 1) * (of_candidate.this_era + 1))) as echo_cosine,
    sum(case when leaders.core_name = candidates.core_name then leaders.share else 0 end) as echo_same_name,
    sum(case when leaders.folder = candidates.folder then leaders.share else 0 end) as echo_same_folder
from candidates
inner join leaders on candidates.question_id = leaders.question_id and candidates.file_id != leaders.file_id
left join pairs
    on leaders.known_until = pairs.known_until and leaders.file_id = pairs.file_id and candidates.file_id = pairs.partner_id
left join {{ ref('int_question_activity') }} as of_leader
    on leaders.known_until = of_leader.known_until and leaders.file_id = of_leader.file_id
left join {{ ref('int_question_activity') }} as of_candidate
    on candidates.known_until = of_candidate.known_until and candidates.file_id = of_candidate.file_id
group by candidates.question_id, candidates.file_id
