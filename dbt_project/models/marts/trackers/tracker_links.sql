with trackers as (
    select * from {{ ref('int_trackers') }}
),

links as (
    select distinct issues.tracker, cited.commit_seq
    from {{ ref('int_commit_issues') }} as cited
    inner join {{ ref('stg_issues') }} as issues on cited.issue_key = issues.issue_key
),

counts as (
    select trackers.tracker, count(*) as updates, count(links.commit_seq) as linked_updates
    from trackers
    inner join {{ ref('int_commits') }} as commits
        on
            commits.landed_at >= coalesce(trackers.period_start, timestamp '1900-01-01 00:00:00')
            and commits.landed_at < coalesce(trackers.period_end, timestamp '3000-01-01 00:00:00')
    left join links on trackers.tracker = links.tracker and commits.commit_seq = links.commit_seq
    group by trackers.tracker
)

select
    trackers.tracker,
    trackers.issues,
    trackers.period_start,
    trackers.period_end,
    coalesce(counts.updates, 0) as updates,
    coalesce(counts.linked_updates, 0) as linked_updates,
    counts.linked_updates * 1e0 / counts.updates as linked_share
from trackers
left join counts on trackers.tracker = counts.tracker
