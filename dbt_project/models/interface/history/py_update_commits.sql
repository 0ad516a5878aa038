select commits.update_seq, commits.source, commits.update_id, updates.is_work
from {{ ref('int_update_commits') }} as commits
inner join {{ ref('int_updates') }} as updates on commits.update_seq = updates.update_seq
