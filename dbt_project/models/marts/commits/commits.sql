select
    commits.source,
    commits.update_id as commit_id,
    commits.commit_seq,
    commits.update_seq,
    commits.updated_at as authored_at,
    commits.landed_at,
    commits.author,
    commits.email,
    commits.subject,
    commits.message,
    updates.noise
from {{ ref('int_commit_updates') }} as commits
left join {{ ref('int_updates') }} as updates on commits.update_seq = updates.update_seq
