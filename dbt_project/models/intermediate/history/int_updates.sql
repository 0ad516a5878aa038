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
    case
        when commits.is_blame_ignored then 'reformat'
        {%- for noise, field, pattern in seed_rows(ref('noise_patterns'), 'noise, field, pattern', 'noise') %}
            {%- set text = 'lower(commits.author)' if field == 'author' else 'lower(commits.subject)' %}
            when {{ regex_matches(text, literal(pattern)) }} then {{ literal(noise) }}
        {%- endfor %}
    end as noise
from commits
inner join sizes on commits.update_seq = sizes.update_seq
