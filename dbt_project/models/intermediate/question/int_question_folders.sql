select
    seeds.question_id,
    partners.file_id,
    sum(partners.share / seeds.given) as folder_follows,
    max(case when seeds.file_id is null then partners.addition_share else 0 end) as folder_follows_additions
from {{ ref('int_question_seeds') }} as seeds
inner join
    {{ ref('int_folder_partners') }} as partners
    on seeds.as_of = partners.as_of and seeds.folder = partners.folder
group by seeds.question_id, partners.file_id
