with deleted as (
    select changes.file_id, max_by(changes.path, changes.update_seq) as path
    from {{ ref('int_changes') }} as changes
    left join {{ ref('files') }} as files on changes.file_id = files.file_id
    where files.file_id is null
    group by changes.file_id
),

described as (
    {{ with_path_facts('deleted') }}
),

every_file as (
    select file_id, path, role, false as is_deleted from {{ ref('files') }}
    union all
    select file_id, path, path_role as role, true as is_deleted from described
)

select every_file.*, named.component
from every_file
left join {{ source('history', 'component_paths') }} as named on every_file.path = named.path
