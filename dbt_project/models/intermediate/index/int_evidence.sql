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
order by changes.update_seq
