select
    files.path as file,
    count(distinct fixes.update_seq) as bug_fixes,
    count(distinct fixes.issue_key) as bugs,
    files.updates,
    cast(count(distinct fixes.update_seq) as double) / files.updates as fix_share,
    max(fixes.updated_at) as last_fixed_at
from {{ ref('int_bug_fixes') }} as fixes
inner join {{ ref('int_changes') }} as changes on fixes.update_seq = changes.update_seq
inner join {{ ref('files') }} as files on changes.file_id = files.file_id
group by files.path, files.updates
