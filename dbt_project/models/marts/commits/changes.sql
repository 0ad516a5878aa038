with events as (
    select commit_seq, path, file_id, max_by(path, event_seq) over (partition by file_id) as last_path
    from {{ ref('int_path_events') }}
    where event not in ('leave', 'stay', 'move')
)

select
    commits.source,
    commits.commit_id,
    commits.commit_seq,
    commits.update_seq,
    commits.authored_at,
    commits.author,
    events.file_id,
    coalesce(files.path, events.last_path) as file,
    files.path is not null as is_present,
    changes.path,
    changes.old_path,
    changes.status,
    -- A log comes with its counts, and a repository's are kept by blob.
    coalesce(changes.added_lines, counts.added_lines) as added_lines,
    coalesce(changes.removed_lines, counts.removed_lines) as removed_lines,
    coalesce(changes.is_binary, counts.is_binary) as is_binary
from {{ ref('commits') }} as commits
inner join {{ source('history', 'changes') }} as changes
    on commits.source = changes.source and commits.commit_id = changes.update_id
inner join events on commits.commit_seq = events.commit_seq and changes.path = events.path
left join {{ ref('files') }} as files on events.file_id = files.file_id
left join {{ source('history', 'line_counts') }} as counts
    on coalesce(changes.old_blob_id, '') = counts.old_blob_id and coalesce(changes.blob_id, '') = counts.blob_id
left join {{ source('history', 'excluded_paths') }} as excluded on changes.path = excluded.path
where excluded.path is null
