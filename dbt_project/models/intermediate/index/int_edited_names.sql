select changes.update_seq, changes.file_id, terms.term, updates.work_seq, updates.reverted_seq
from {{ ref('int_updates') }} as updates
inner join {{ ref('int_changes') }} as changes on updates.update_seq = changes.update_seq
inner join {{ ref('int_update_commits') }} as commits on changes.last_commit_seq = commits.commit_seq
inner join {{ source('history', 'diff_terms') }} as terms
    on commits.update_id = terms.update_id and changes.path = terms.path
where updates.is_work and (terms.added + terms.removed > 0 or terms.in_heading)
