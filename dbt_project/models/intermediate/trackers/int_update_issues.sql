select distinct
    commits.update_seq,
    links.issue_key
from {{ ref('int_commit_issues') }} as links
inner join {{ ref('int_update_commits') }} as commits on links.commit_seq = commits.commit_seq
inner join {{ ref('int_updates') }} as updates on commits.update_seq = updates.update_seq
