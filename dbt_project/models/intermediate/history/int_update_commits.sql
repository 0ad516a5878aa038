{{ config(materialized='table') }}

-- A commit that cites several issues goes with one, so that updates do not chain into each other.
with cited as (
    select commit_seq, min(issue_key) as issue_key
    from {{ ref('int_commit_issues') }}
    where {{ setting('history.group_by_issue', 'boolean') }}
    group by commit_seq
),

-- First within each repository, and then across them.
grouped as (
    select
        counted.commit_seq,
        counted.source,
        counted.update_id,
        joined.joint_seq,
        case
            when cited.issue_key is null then counted.commit_seq
            else max(counted.commit_seq) over (partition by cited.issue_key, {{ repository_of('counted.source') }})
        end as group_seq
    from {{ ref('int_counted_commits') }} as counted
    left join cited on counted.commit_seq = cited.commit_seq
    left join {{ ref('int_joint_commits') }} as joined on counted.commit_seq = joined.commit_seq
),

joints as (
    select group_seq, max(group_seq) over (partition by min(joint_seq)) as update_seq
    from grouped
    where joint_seq is not null
    group by group_seq
)

select
    grouped.commit_seq,
    grouped.source,
    grouped.update_id,
    coalesce(joints.update_seq, grouped.group_seq) as update_seq
from grouped
left join joints on grouped.group_seq = joints.group_seq
