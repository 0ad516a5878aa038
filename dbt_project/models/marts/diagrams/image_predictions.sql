with files as (
    select * from {{ ref('files') }}
),

blobs as (
    select * from {{ source('diagrams', 'image_blobs') }}
)

select
    files.file_id,
    files.path,
    files.blob_id,
    blobs.is_static_uml,
    blobs.probability,
    blobs.kind,
    blobs.error
from files
inner join blobs on files.blob_id = blobs.blob_id
where blobs.is_image
