with updates as (
    select * from {{ ref('int_updates') }}
    where {{ in_period('updated_at') }}
),

bugs as (
    select distinct updates.update_seq
    from {{ ref('int_bug_fixes') }} as fixes
    inner join updates on fixes.update_seq = updates.update_seq
),

chosen as (
    select {{ query_variable('evidence', "case when count(*) > 0 then 'issues' else 'messages' end") }} as evidence
    from bugs
),

-- An export can tell nothing of an update outside its period.
exported as (
    select updates.update_seq
    from updates
    inner join {{ ref('int_trackers') }} as trackers
        on
            coalesce(updates.landed_at >= trackers.period_start, true)
            and coalesce(updates.landed_at < trackers.period_end, true)
    union
    select update_seq from bugs
),

changing_code as (
    select distinct changes.update_seq
    from {{ ref('int_changes') }} as changes
    inner join {{ ref('file_components') }} as files on changes.file_id = files.file_id
    where {{ is_code('files.role') }}
)

select
    updates.update_seq,
    updates.updated_at,
    chosen.evidence,
    case when chosen.evidence = 'issues' then exported.update_seq is not null else updates.message != '' end
        as is_covered,
    case
        when chosen.evidence = 'issues' then bugs.update_seq is not null
        when not updates.is_work or changing_code.update_seq is null or not {{ is_small('updates') }} then false
        {%- for is_fix, field, pattern in seed_rows(ref('fix_patterns'), 'is_fix, field, pattern', 'priority') %}
            when {{ regex_matches('lower(updates.' ~ ('subject' if field == 'subject' else 'message') ~ ')', literal(pattern)) }}
                then {{ 'true' if is_fix else 'false' }}
        {%- endfor %}
        else false
    end as is_fix
from updates
cross join chosen
left join bugs on updates.update_seq = bugs.update_seq
left join exported on updates.update_seq = exported.update_seq
left join changing_code on updates.update_seq = changing_code.update_seq
