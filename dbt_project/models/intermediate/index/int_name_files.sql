select
    vocabulary.name_id,
    files.as_of,
    files.file_id,
    names.n,
    names.defines,
    names.declares,
    names.defines_once,
    vocabulary.files,
    vocabulary.rarity
from {{ ref('int_indexed_files') }} as files
inner join {{ ref('int_blob_names') }} as names on files.blob_key = names.blob_key
inner join {{ ref('int_names') }} as vocabulary on files.as_of = vocabulary.as_of and names.term = vocabulary.term
-- A common name points nowhere, unless it has a clear home.
where
    vocabulary.files <= 40
    or (vocabulary.files <= 120 and vocabulary.definers between 1 and 2)
    or (names.defines and vocabulary.definers <= 8)
-- In this order, one question reads only a few blocks.
order by vocabulary.name_id
