{{ config(materialized='table') }}

select
    cast(row_number() over (order by landed_at, source, position) as int) as commit_seq,
    source,
    update_id,
    position,
    updated_at,
    landed_at,
    author,
    email,
    message,
    issue,
    is_boundary,
    is_blame_ignored
from {{ ref('stg_updates') }}
where not is_merge
