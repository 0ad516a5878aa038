{{ config(materialized='table') }}

with exported as (
    select
        issues.*,
        imports.format,
        -- The tracker's clock orders the versions of an issue, unless an export lacks it.
        count(issues.updated_at) over same_issue = count(*) over same_issue as is_dated
    from {{ source('trackers', 'issues') }} as issues
    left join {{ source('trackers', 'imports') }} as imports on issues.source = imports.name
    window same_issue as (partition by issues.tracker, issues.issue_id)
),

versions as (
    select
        *,
        row_number() over (
            partition by tracker, issue_id
            order by case when is_dated then updated_at end desc, imported_at desc, source desc
        ) as age
    from exported
),

latest as (
    select
        tracker,
        issue_id,
        {%- for column in ['title', 'body', 'type', 'labels', 'status', 'reporter', 'created_at', 'site', 'format'] %}
            min_by({{ column }}, age) filter (where {{ column }} is not null) as {{ column }},
        {%- endfor %}
        max(updated_at) as updated_at,
        -- An issue that has since been opened again has no closing time.
        min_by(closed_at, age) filter (where closed_at is not null) as closed_at,
        min_by(lower(status), age) filter (where closed_at is not null) as closed_status
    from versions
    group by tracker, issue_id
)

select
    case when left(issue_id, length(tracker) + 1) = tracker || '-' then issue_id else tracker || '#' || issue_id end
        as issue_key,
    tracker,
    issue_id,
    coalesce(title, '') as title,
    coalesce(body, '') as body,
    nullif(type, '') as type,
    labels,
    nullif(status, '') as status,
    reporter,
    created_at,
    updated_at,
    case when closed_status is null or closed_status = lower(status) then closed_at end as closed_at,
    site,
    format
from latest
