select
    pairs.first_file,
    pairs.second_file,
    count(distinct fixes.update_seq) as bug_fixes,
    count(distinct fixes.issue_key) as bugs,
    count(distinct pairs.update_seq) as updates,
    cast(count(distinct fixes.update_seq) as double) / count(distinct pairs.update_seq) as fix_share,
    max(fixes.updated_at) as last_fixed_at
from {{ ref('relevant_pair_bag') }} as pairs
left join {{ ref('int_bug_fixes') }} as fixes on pairs.update_seq = fixes.update_seq
group by pairs.first_file, pairs.second_file
having count(fixes.update_seq) > 0
