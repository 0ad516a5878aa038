select
    changes.entity as file,
    updates.update_id,
    updates.updated_at as fixed_at,
    updates.author,
    updates.subject,
    issues.issue_key,
    issues.title,
    judged.evidence,
    updates.source,
    updates.update_seq
from {{ ref('int_scope_changes') }} as changes
inner join {{ ref('int_update_fixes') }} as judged on changes.update_seq = judged.update_seq
inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
left join {{ ref('int_bug_fixes') }} as cited on changes.update_seq = cited.update_seq and judged.evidence = 'issues'
left join {{ ref('stg_issues') }} as issues on cited.issue_key = issues.issue_key
where judged.is_fix
