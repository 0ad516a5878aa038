select
    seeds.question_id,
    pairs.partner_id as file_id,
    max(pairs.together) as pair_updates,
    max(pairs.confidence) as pair_confidence,
    max(pairs.confidence_season) as pair_confidence_season,
    max(pairs.confidence_era) as pair_confidence_era,
    sum(pairs.confidence_in_company / seeds.known) as pair_mean_confidence,
    max(pairs.reverse) as pair_reverse,
    max(pairs.reverse_era) as pair_reverse_era,
    max(pairs.cosine) as pair_cosine,
    sum(least(pairs.together, 1) / seeds.known) as pair_reach,
    sum(pairs.stint_share / seeds.known) as stint_share,
    {{ best('seeds.file_id', 'pairs.confidence * pairs.together / (pairs.together + 2)') }} as why_given
from {{ ref('int_question_seeds') }} as seeds
inner join {{ ref('int_partners') }} as pairs on seeds.as_of = pairs.as_of and seeds.file_id = pairs.file_id
group by seeds.question_id, pairs.partner_id
