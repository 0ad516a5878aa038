{{ config(materialized='ephemeral') }}

select links.update_seq, links.issue_key
from {{ ref('int_update_issues') }} as links
inner join {{ source('issues', 'issue_predictions') }} as predictions on links.issue_key = predictions.issue_key
inner join {{ ref('int_updates') }} as updates on links.update_seq = updates.update_seq
where predictions.is_bug and {{ is_small('updates') }}
