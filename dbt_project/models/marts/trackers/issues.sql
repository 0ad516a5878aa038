with issues as (
    select * from {{ ref('stg_issues') }}
),

links as (
    select issue_key, count(*) as updates
    from {{ ref('int_commit_issues') }}
    group by issue_key
)

select
    issues.issue_id as id,
    issues.tracker,
    issues.issue_key,
    issues.title,
    issues.body,
    issues.type,
    issues.labels,
    issues.status,
    issues.reporter,
    issues.created_at as created,
    issues.updated_at as updated,
    issues.closed_at as closed,
    coalesce(links.updates, 0) as updates
from issues
left join links on issues.issue_key = links.issue_key
