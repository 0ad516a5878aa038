{{ config(materialized='ephemeral') }}

with commits as (
    select * from {{ ref('int_commits') }}
),

unwanted as (
    select commits.commit_seq
    from commits
    inner join {{ source('core', 'settings') }} as rules
        on case rules.name
            when 'history.exclude_authors'
                then contains(lower(commits.author || ' <' || commits.email || '>'), lower(rules.value))
            when 'history.exclude_messages' then contains(lower(commits.message), lower(rules.value))
            else
                left(lower(commits.update_id), length(rules.value)) = lower(rules.value)
                and (length(rules.value) >= 7 or length(rules.value) = length(commits.update_id))
        end
    where rules.name in ('history.exclude_authors', 'history.exclude_messages', 'history.exclude_updates')
)

select commits.*
from commits
left join unwanted on commits.commit_seq = unwanted.commit_seq
where
    unwanted.commit_seq is null
    and not commits.is_boundary
    and coalesce(cast(commits.updated_at as date) >= {{ setting('history.since', 'date') }}, true)
    and coalesce(cast(commits.updated_at as date) <= {{ setting('history.until', 'date') }}, true)
