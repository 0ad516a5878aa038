select changes.commit_seq, changes.file_id, edits.routine, edits.event, edits.line_keys
from {{ ref('int_blob_changes') }} as changes
inner join {{ source('history', 'routine_reads') }} as compared
    on changes.old_blob_id = compared.old_blob_id and changes.blob_id = compared.blob_id
left join {{ source('history', 'routine_edits') }} as edits
    on changes.old_blob_id = edits.old_blob_id and changes.blob_id = edits.blob_id
