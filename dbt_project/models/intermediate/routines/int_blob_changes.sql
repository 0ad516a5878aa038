{{ config(materialized='ephemeral') }}

-- Commits that do not count as updates are here too, since they can move a routine.
select
    commits.commit_seq,
    files.file_id,
    changes.path,
    coalesce(changes.old_blob_id, '') as old_blob_id,
    coalesce(changes.blob_id, '') as blob_id
from {{ source('history', 'changes') }} as changes
inner join {{ ref('int_commits') }} as commits
    on changes.source = commits.source and changes.update_id = commits.update_id
inner join {{ ref('int_path_events') }} as events
    on
        commits.commit_seq = events.commit_seq and changes.path = events.path
        and events.event not in ('leave', 'stay', 'move')
inner join {{ ref('file_components') }} as files on events.file_id = files.file_id
where
    commits.commit_seq >= cast({{ query_variable('routines_from', 0) }} as int)
    and not commits.is_boundary
    and files.role not in ('vendored', 'generated')
    and coalesce(changes.old_blob_id, '') != coalesce(changes.blob_id, '')
