with fixed as (
    {{ fixes_by(['entity'], ref('int_scope_changes')) }}
),

blobs as (
    select blob_id, lines from {{ source('parsing', 'blobs') }}
    union
    select blob_id, lines from {{ source('history', 'blob_sizes') }}
),

file_sizes as (
    select files.file_id, max(blobs.lines) as lines
    from {{ ref('files') }} as files
    inner join blobs on files.blob_id = blobs.blob_id
    group by files.file_id
),

sizes as (
    select files.entity, cast(sum(file_sizes.lines) as bigint) as lines
    from {{ ref('int_scope_files') }} as files
    inner join file_sizes on files.file_id = file_sizes.file_id
    group by files.entity
)

select fixed.entity as file, fixed.* {{ without('entity') }}, sizes.lines
from fixed
left join sizes on fixed.entity = sizes.entity
