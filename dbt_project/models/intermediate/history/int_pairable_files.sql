{{ config(materialized='ephemeral') }}

select
    file_id,
    path,
    {{ extension_allowed('extension', 'history.first_extensions') }} as can_be_first
from {{ ref('files') }}
where {{ extension_allowed('extension', 'history.extensions') }}
