with counted as (
    select
        files.as_of,
        names.term,
        cast(count(*) as int) as files,
        cast(count_if(names.defines) as int) as definers,
        max(files.all_files) as all_files
    from {{ ref('int_indexed_files') }} as files
    inner join {{ ref('int_blob_names') }} as names on files.blob_key = names.blob_key
    group by files.as_of, names.term
)

select
    cast(row_number() over (order by as_of, term) as int) as name_id,
    as_of,
    term,
    files,
    definers,
    {{ rarity('files', 'all_files') }} as rarity
from counted
