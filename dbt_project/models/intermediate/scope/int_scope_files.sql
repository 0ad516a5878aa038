select *
from {{ ref('int_file_entities') }}
where
    entity is not null
    and ({{ is_code('role') }} or not cast({{ query_variable('only_code', 'false') }} as boolean))
    and not (is_deleted and {{ files_by() }} = 'file')
-- A group's past includes its deleted files, but a group of which nothing is left is left out, as a deleted file is.
qualify not bool_and(is_deleted) over (partition by entity)
