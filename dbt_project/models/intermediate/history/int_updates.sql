{{ config(materialized='table') }}

with commits as (
    select
        *,
        min(commit_seq) over (partition by update_seq) as first_commit_seq,
        trim(regexp_extract(message, {{ literal('^[^\\r\\n]*') }}, 0)) as subject
    from {{ ref('int_commit_updates') }}
    qualify commit_seq = update_seq
),

sizes as (
    select distinct update_seq, group_size from {{ ref('int_changes') }}
),

noisy as (
    select commits.update_seq, min(patterns.noise) as noise
    from commits
    inner join {{ ref('noise_patterns') }} as patterns
        on {{ regex_matches(
            "lower(case when patterns.field = 'author' then commits.author else left(commits.subject, 200) end)",
            'patterns.pattern'
        ) }}
    group by commits.update_seq
)

select
    commits.update_seq,
    commits.update_id,
    commits.first_commit_seq,
    commits.source,
    commits.updated_at,
    commits.landed_at,
    commits.author,
    commits.subject,
    commits.message,
    sizes.group_size,
    case when commits.is_blame_ignored then 'reformat' else noisy.noise end as noise
from commits
inner join sizes on commits.update_seq = sizes.update_seq
left join noisy on commits.update_seq = noisy.update_seq
