with moves as (
    select source, update_id, path
    from {{ source('history', 'changes') }}
    where old_blob_id = blob_id
)

select
    changes.update_seq,
    changes.file_id,
    changes.path,
    changes.event,
    changes.group_size,
    updates.updated_at,
    updates.noise
from {{ ref('int_changes') }} as changes
inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
left join moves on updates.source = moves.source and updates.update_id = moves.update_id and changes.path = moves.path
where moves.path is null
