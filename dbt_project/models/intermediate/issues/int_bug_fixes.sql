{{ config(materialized='ephemeral') }}

select
    links.update_seq,
    links.issue_key,
    updates.updated_at
from {{ ref('int_update_issues') }} as links
inner join {{ source('issues', 'issue_predictions') }} as predictions on links.issue_key = predictions.issue_key
inner join {{ ref('int_updates') }} as updates on links.update_seq = updates.update_seq
-- A sweeping update says little about any one of its files.
where predictions.is_bug and updates.group_size <= {{ setting('history.group_size_limit', 'int') }}
