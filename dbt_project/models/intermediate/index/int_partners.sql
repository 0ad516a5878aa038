with shared as (
    select
        one.as_of,
        one.file_id,
        other.file_id as partner_id,
        one.update_seq,
        one.weight,
        one.this_season,
        one.this_era,
        0e0 as stint_share
    from {{ ref('int_past') }} as one
    inner join {{ ref('int_past') }} as other on one.as_of = other.as_of and one.update_seq = other.update_seq
    where one.file_id != other.file_id
    union all
    select
        as_of,
        file_id,
        partner_id,
        null as update_seq,
        0e0 as weight,
        0e0 as this_season,
        0e0 as this_era,
        share as stint_share
    from {{ ref('int_stint_partners') }}
),

pairs as (
    select
        as_of,
        file_id,
        partner_id,
        count(update_seq) as updates,
        max(update_seq) as last_update_seq,
        sum(weight) as together,
        sum(this_season) as this_season,
        sum(this_era) as this_era,
        sum(stint_share) as stint_share
    from shared
    group by as_of, file_id, partner_id
)

select
    pairs.as_of,
    pairs.file_id,
    pairs.partner_id,
    pairs.updates,
    pairs.last_update_seq,
    pairs.together,
    pairs.stint_share,
    pairs.together / (one.updates + 1) as confidence,
    pairs.this_season / (one.this_season + 1) as confidence_season,
    pairs.this_era / (one.this_era + 1) as confidence_era,
    pairs.this_era / (one.this_era * (1 - one.alone) + 1) as confidence_in_company,
    pairs.together / (other.updates + 1) as reverse,
    pairs.this_era / (other.this_era + 1) as reverse_era,
    pairs.this_era / sqrt((one.this_era + 1) * (other.this_era + 1)) as cosine
from pairs
left join {{ ref('int_activity') }} as one on pairs.as_of = one.as_of and pairs.file_id = one.file_id
left join {{ ref('int_activity') }} as other on pairs.as_of = other.as_of and pairs.partner_id = other.file_id
-- In this order, one question reads only a few blocks.
order by pairs.as_of, pairs.file_id
