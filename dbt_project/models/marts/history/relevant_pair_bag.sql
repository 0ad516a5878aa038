with changes as (
    select changes.update_seq, files.*
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_pairable_files') }} as files on changes.file_id = files.file_id
    where changes.group_size <= {{ setting('history.group_size_limit', 'int') }}
)

select
    one.path as first_file,
    other.path as second_file,
    updates.update_id,
    updates.update_seq,
    updates.updated_at,
    one.file_id as first_file_id,
    other.file_id as second_file_id
from changes as one
inner join changes as other on one.update_seq = other.update_seq and {{ comes_first('one', 'other') }}
inner join {{ ref('int_updates') }} as updates on one.update_seq = updates.update_seq
