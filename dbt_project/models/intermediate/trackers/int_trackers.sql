with trackers as (
    select
        tracker,
        max(site) as site,
        count(*) as issues,
        bool_or(format = 'github' or site like 'github.com/%') as is_github,
        min(created_at) as first_issue_at,
        max(greatest(created_at, updated_at, closed_at)) as last_activity_at
    from {{ ref('stg_issues') }}
    group by tracker
),

configured as (
    select
        trackers.*,
        {%- for name, type in [('pattern', 'string'), ('since', 'timestamp'), ('until', 'timestamp')] %}
        (
            select cast(max(settings.value) as {{ type }})
            from {{ source('core', 'settings') }} as settings
            where settings.name = 'imports.trackers.' || trackers.tracker || '.{{ name }}'
        ) as set_{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from trackers
)

select
    tracker,
    site,
    issues,
    coalesce(is_github, false) as is_github,
    set_pattern as pattern,
    coalesce(set_since, date_trunc('day', first_issue_at)) as period_start,
    coalesce(set_until, date_trunc('day', last_activity_at)) + interval 1 day as period_end,
    set_until is not null as has_set_end
from configured
