with changes as (
    select
        changes.update_seq,
        changes.file_id,
        changes.group_size,
        changes.event = 'add' as is_addition,
        -- Noise speaks only where nothing else does, as for a version file.
        case when updates.noise is null then 1e0 else 1e-2 end as weight
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    where changes.group_size <= {{ setting('history.group_size_limit', 'int') }}
),

aged as (
    select files.as_of, files.folder, changes.*, files.as_of - changes.update_seq as age
    from changes
    inner join {{ ref('int_indexed_files') }} as files on changes.file_id = files.file_id
    where files.as_of - changes.update_seq between 0 and 100000
)

select
    *,
    weight * exp(-age / 40e0) as this_week,
    weight * exp(-age / 300e0) as this_season,
    weight * exp(-age / 1500e0) as this_era
from aged
