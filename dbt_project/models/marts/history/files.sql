{{ config(materialized='table') }}

with head_files as (
    select files.*
    from {{ ref('int_snapshot_files') }} as files
    inner join {{ ref('int_snapshots') }} as snapshots on files.as_of = snapshots.as_of
    where snapshots.is_head
),

activity as (
    select
        changes.file_id,
        count(*) as updates,
        min(updates.updated_at) as first_changed_at,
        max(updates.updated_at) as last_changed_at
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
    group by changes.file_id
)

select
    head_files.file_id,
    head_files.path,
    head_files.folder,
    head_files.name,
    head_files.stem,
    head_files.extension,
    head_files.role,
    head_files.blob_id,
    head_files.as_of,
    coalesce(activity.updates, 0) as updates,
    activity.first_changed_at,
    activity.last_changed_at
from head_files
left join activity on head_files.file_id = activity.file_id
