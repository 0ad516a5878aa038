with pairs as (
    {{ co_changes(ref('int_question_seeds')) }}
)

select
    seeds.question_id,
    pairs.partner_id as file_id,
    max(pairs.together) as pair_updates,
    max(pairs.together / (seeds.updates + 1)) as pair_confidence,
    max(pairs.this_season / (seeds.this_season + 1)) as pair_confidence_season,
    max(pairs.this_era / (seeds.this_era + 1)) as pair_confidence_era,
    sum(pairs.this_era / (seeds.this_era * (1 - seeds.alone) + 1) / seeds.known) as pair_mean_confidence,
    max(pairs.together / (partners.updates + 1)) as pair_reverse,
    max(pairs.this_era / (partners.this_era + 1)) as pair_reverse_era,
    max(pairs.this_era / sqrt((seeds.this_era + 1) * (partners.this_era + 1))) as pair_cosine,
    sum(least(pairs.together, 1) / seeds.known) as pair_reach
from {{ ref('int_question_seeds') }} as seeds
inner join pairs on seeds.known_until = pairs.known_until and seeds.file_id = pairs.file_id
inner join {{ ref('int_question_activity') }} as partners
    on pairs.known_until = partners.known_until and pairs.partner_id = partners.file_id
group by seeds.question_id, pairs.partner_id
