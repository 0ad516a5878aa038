{{ config(materialized='ephemeral') }}

select
    images.file_id as diagram_id,
    images.path as diagram,
    images.kind,
    regexp_extract(images.path, '^(.*)/', 1) as folder,
    coalesce(max(changes.update_seq), 0) as drawn_seq,
    max_by(changes.updated_at, changes.update_seq) as drawn_at
from {{ ref('image_predictions') }} as images
left join {{ ref('int_content_changes') }} as changes on images.file_id = changes.file_id
where images.is_static_uml
group by images.file_id, images.path, images.kind
