-- code-maat's log of a repository has only each message's first line.
select
    changes.author,
    changes.rev,
    changes.day as date,
    changes.entity,
    case when logs.name is null then commits.subject else commits.message end as message,
    cast(changes.added as bigint) as loc_added,
    cast(changes.deleted as bigint) as loc_deleted,
    changes.is_binary,
    changes.is_listed,
    changes.log_order
from {{ ref('int_maat_changes') }} as changes
inner join {{ ref('int_commits') }} as commits on changes.commit_seq = commits.commit_seq
left join {{ source('logs', 'imports') }} as logs on commits.source = logs.name
