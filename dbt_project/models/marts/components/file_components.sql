with deleted as (
    select changes.file_id, max_by(changes.path, changes.update_seq) as path
    from {{ ref('int_changes') }} as changes
    left join {{ ref('files') }} as files on changes.file_id = files.file_id
    where files.file_id is null
    group by changes.file_id
),

every_file as (
    select file_id, path, false as is_deleted from {{ ref('files') }}
    union all
    select file_id, path, true as is_deleted from deleted
)

select every_file.file_id, every_file.path, every_file.is_deleted, named.component
from every_file
left join {{ source('history', 'component_paths') }} as named on every_file.path = named.path
