with changes as (
    select changes.update_seq, files.entity, updates.updated_at, updates.group_size, count(*) as files
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_scope_files') }} as files on changes.file_id = files.file_id
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    where {{ in_period('updates.updated_at') }}
    group by changes.update_seq, files.entity, updates.updated_at, updates.group_size
)

select
    *,
    cast(
        case when {{ files_by() }} = 'file' then group_size else count(*) over (partition by update_seq) end as int
    ) as entities
from changes
