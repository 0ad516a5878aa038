with changes as (
    select * from {{ ref('int_blob_changes') }}
)

select file_id, commit_seq, path, old_blob_id, blob_id from changes
union all
-- A file at the head is compared with nothing, which lists all its routines.
select file_id, as_of + 1 as commit_seq, path, '' as old_blob_id, blob_id
from {{ ref('files') }}
where file_id in (select changes.file_id from changes) and blob_id is not null
