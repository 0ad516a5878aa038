{{ config(materialized='table') }}

-- Only a change that has a parsed version on some side. One whose other side was not parsed tells nothing of losses.
with reads as (
    select blob_id from {{ source('drawings', 'code_reads') }}
),

changes as (
    select
        changes.source,
        changes.update_id,
        changes.path,
        coalesce(changes.old_path, changes.path) as old_path,
        changes.old_blob_id,
        changes.blob_id,
        (changes.old_blob_id is null or earlier.blob_id is not null)
        and (changes.blob_id is null or later.blob_id is not null) as is_compared
    from {{ source('history', 'changes') }} as changes
    left join reads as earlier on changes.old_blob_id = earlier.blob_id
    left join reads as later on changes.blob_id = later.blob_id
    where earlier.blob_id is not null or later.blob_id is not null
)

select
    commits.commit_seq,
    changes.update_id as commit_id,
    changes.path,
    changes.old_path,
    changes.old_blob_id,
    changes.blob_id,
    changes.is_compared
from changes
inner join {{ ref('int_commits') }} as commits
    on changes.source = commits.source and changes.update_id = commits.update_id
