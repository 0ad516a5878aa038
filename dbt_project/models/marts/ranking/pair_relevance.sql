select given.path as file, partners.path as partner, learned.probability
from {{ source('ranking', 'pair_relevance') }} as learned
inner join {{ ref('files') }} as given on learned.file = given.path
inner join {{ ref('files') }} as partners on learned.partner = partners.path
