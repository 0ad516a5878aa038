{{ config(materialized='table') }}

with commits as (
    select *, min(commit_seq) over (partition by update_seq) as first_commit_seq
    from {{ ref('int_commit_updates') }}
    qualify commit_seq = update_seq
),

sizes as (
    select distinct update_seq, group_size from {{ ref('int_changes') }}
),

reverts as (
    select distinct update_seq, restores, undone_files from {{ ref('int_reverts') }}
),

reverted as (
    select undone_seq, min(update_seq) as reverted_seq
    from {{ ref('int_reverts') }}
    group by undone_seq
),

-- What can be told of an update on the day that it lands.
judged as (
    select
        commits.*,
        sizes.group_size,
        case
            when commits.is_blame_ignored then 'reformat'
            when not reverts.restores and reverts.undone_files = sizes.group_size then 'revert'
            {%- for noise, matches in noise_rules('commits') %}
                when
                    {{ matches }}
                    {{ 'and reverts.update_seq is null' if noise == 'revert' }}
                    then {{ literal(noise) }}
            {%- endfor %}
        end as noise
    from commits
    inner join sizes on commits.update_seq = sizes.update_seq
    left join reverts on commits.update_seq = reverts.update_seq
)

select
    judged.update_seq,
    judged.update_id,
    judged.first_commit_seq,
    judged.source,
    judged.updated_at,
    judged.landed_at,
    judged.author,
    judged.subject,
    judged.message,
    judged.group_size,
    coalesce(judged.noise, case when reverted.reverted_seq is not null then 'reverted' end) as noise,
    judged.noise is null as is_work,
    cast(
        sum(case when judged.noise is null then 1 else 0 end)
            over (order by judged.update_seq rows unbounded preceding)
        as int
    ) as work_seq,
    reverted.reverted_seq
from judged
left join reverted on judged.update_seq = reverted.undone_seq
