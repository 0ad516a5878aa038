{{ config(materialized='table') }}

with reads as (
    select * from {{ source('drawings', 'diagram_reads') }}
),

-- A changelog tells of the past on purpose.
found as (
    select
        files.file_id,
        files.path,
        files.folder,
        files.blob_id,
        case when reads.format != 'picture' then 'class' else images.kind end as kind,
        coalesce(reads.format, 'picture') as format,
        reads.format is not null and reads.error is not null as is_partly_read
    from {{ ref('files') }} as files
    left join {{ ref('image_predictions') }} as images on files.file_id = images.file_id
    left join reads on files.blob_id = reads.blob_id
    where images.is_static_uml or (reads.format != 'picture' and files.role not in ('vendored', 'changelog'))
),

-- Moving a file, or editing the prose around a diagram, does not bring it up to date.
edits as (
    select events.file_id, commits.commit_seq, updates.update_seq, updates.updated_at
    from found
    inner join {{ ref('int_path_events') }} as events on found.file_id = events.file_id
    inner join {{ ref('int_commits') }} as commits on events.commit_seq = commits.commit_seq
    inner join {{ source('history', 'changes') }} as changes
        on commits.source = changes.source and commits.update_id = changes.update_id and events.path = changes.path
    left join reads as earlier on changes.old_blob_id = earlier.blob_id
    left join reads as later on changes.blob_id = later.blob_id
    left join {{ ref('int_update_commits') }} as counted on commits.commit_seq = counted.commit_seq
    left join {{ ref('int_updates') }} as updates on counted.update_seq = updates.update_seq
    where
        coalesce(earlier.digest, changes.old_blob_id, '') != coalesce(later.digest, changes.blob_id)
        and (later.blob_id is null or later.format is not null or found.format not in ('plantuml', 'mermaid'))
)

select
    found.file_id as diagram_id,
    found.path as diagram,
    found.blob_id,
    found.kind,
    found.format,
    found.is_partly_read,
    found.folder,
    coalesce(max(edits.update_seq), 0) as drawn_seq,
    max_by(edits.updated_at, edits.update_seq) as drawn_at,
    min(edits.commit_seq) as first_commit_seq,
    max(edits.commit_seq) as last_commit_seq
from found
left join edits on found.file_id = edits.file_id
group by found.file_id, found.path, found.blob_id, found.kind, found.format, found.is_partly_read, found.folder
