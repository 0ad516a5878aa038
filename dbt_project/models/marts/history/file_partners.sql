with pairs as (
    select * from {{ ref('relevant_pairs') }}
),

directed as (
    select
        first_file as file,
        second_file as partner,
        first_file_id as file_id,
        second_file_id as partner_id,
        updates,
        last_update_id
    from pairs
    union all
    select
        second_file as file,
        first_file as partner,
        second_file_id as file_id,
        first_file_id as partner_id,
        updates,
        last_update_id
    from pairs
),

activity as (
    select file_id, count(*) as updates
    from {{ ref('int_changes') }}
    where group_size <= {{ setting('history.group_size_limit', 'int') }}
    group by file_id
)

select
    directed.file,
    directed.partner,
    directed.updates,
    of_file.updates as file_updates,
    of_partner.updates as partner_updates,
    cast(directed.updates as double) / of_file.updates as confidence,
    directed.last_update_id
from directed
inner join activity as of_file on directed.file_id = of_file.file_id
inner join activity as of_partner on directed.partner_id = of_partner.file_id
