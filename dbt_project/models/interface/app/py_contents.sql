select
    count(*) as updates,
    count(distinct author) as authors,
    min(updated_at) as first_update,
    max(updated_at) as last_update,
    (select count(*) from {{ ref('files') }}) as files,
    (
        select count(*)
        from {{ ref('files') }} as files
        inner join {{ ref('int_snapshot_blobs') }} as blobs
            on files.as_of = blobs.as_of and files.file_id = blobs.file_id
        where blobs.state = 'missing'
    ) as missing_files,
    (select count(*) from {{ ref('stg_issues') }}) as issues,
    {{ setting('history.group_size_limit', 'int') }} as group_size_limit
from {{ ref('int_updates') }}
