with request as (
    select * from {{ ref('int_study_request') }}
),

snapshot_files as (
    select
        files.*,
        blobs.blob_key,
        coalesce(blobs.family != 'text' and not blobs.is_generated, false)
        and files.role not in ('vendored', 'generated') as is_source
    from {{ ref('int_snapshot_files') }} as files
    inner join request on files.as_of = request.as_of
    left join {{ ref('int_snapshot_blobs') }} as blobs on files.as_of = blobs.as_of and files.file_id = blobs.file_id
)

select
    files.as_of,
    files.file_id,
    files.path,
    files.folder,
    files.stem,
    files.role,
    files.blob_key,
    request.first_extensions = ''
    or contains(' ' || request.first_extensions || ' ', ' ' || files.extension || ' ') as can_be_first
from snapshot_files as files
cross join request
where
    case
        when request.extensions != '' then contains(' ' || request.extensions || ' ', ' ' || files.extension || ' ')
        else files.is_source or not (select bool_or(parsed.is_source) from snapshot_files as parsed)
    end
