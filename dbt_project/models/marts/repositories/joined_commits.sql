select
    counted.update_seq,
    {{ repository_of('commits.source') }} as repository,
    commits.update_id as commit_id,
    commits.updated_at as authored_at,
    commits.author,
    commits.subject,
    joined.issue_key
from {{ ref('int_joint_commits') }} as joined
inner join {{ ref('int_commits') }} as commits on joined.commit_seq = commits.commit_seq
inner join {{ ref('int_update_commits') }} as counted on joined.commit_seq = counted.commit_seq
