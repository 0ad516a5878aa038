with latest as (
    select max(work_seq) as work_seq from {{ ref('int_updates') }}
)

select
    changes.file_id,
    updates.update_seq,
    lines.line_key,
    lines.side = 'added' as is_written
from {{ ref('int_updates') }} as updates
inner join latest on updates.work_seq + {{ var('remembered_diffs') }} > latest.work_seq
inner join {{ ref('int_changes') }} as changes on updates.update_seq = changes.update_seq
inner join {{ ref('int_update_commits') }} as commits on changes.last_commit_seq = commits.commit_seq
inner join {{ source('history', 'diff_lines') }} as lines
    on commits.update_id = lines.update_id and changes.path = lines.path
where updates.is_work and lines.side != 'removed'
