select
    seeds.question_id,
    partners.partner_id as file_id,
    sum(partners.share / seeds.known) as stint_share,
    max(partners.cosine) as stint_cosine
from {{ ref('int_question_seeds') }} as seeds
inner join
    {{ ref('int_stint_partners') }} as partners
    on seeds.as_of = partners.as_of and seeds.file_id = partners.file_id
group by seeds.question_id, partners.partner_id
