with updates as (
    select * from {{ ref('int_updates') }}
    where
        is_work
        and group_size <= {{ setting('history.group_size_limit', 'int') }}
        -- No question looks further back.
        and work_seq + {{ var('remembered_messages') }}
        > (select min(clocks.work_seq) from {{ ref('int_clocks') }} as clocks)
),

texts as (
    select update_seq, left(subject, 200) as text, 1e0 as strength from updates
    union all
    select update_seq, substr(message, length(subject) + 1, 300) as text, 4e-1 as strength from updates
    union all
    select updates.update_seq, left(issues.title || ' ' || coalesce(issues.body, ''), 600) as text, 6e-1 as strength
    from updates
    inner join {{ ref('int_update_issues') }} as links on updates.update_seq = links.update_seq
    inner join {{ ref('stg_issues') }} as issues on links.issue_key = issues.issue_key
),

spelled as {{ once() }} (
    select update_seq, strength, {{ each(split_words('text')) }} as spelling from texts
),

roots as {{ once() }} (
    select spelling, {{ word_root('spelling') }} as word
    from (select distinct spelling from spelled) as spellings
),

cues as (
    select spelled.update_seq, false as is_name, roots.word as cue, max(spelled.strength) as strength
    from spelled
    inner join roots on spelled.spelling = roots.spelling
    group by spelled.update_seq, roots.word
    union all
    select
        updates.update_seq,
        true as is_name,
        terms.term as cue,
        max(case when terms.added + terms.removed > 0 or terms.in_heading then 1e0 else 4e-1 end) as strength
    from updates
    inner join {{ ref('int_update_commits') }} as commits on updates.update_seq = commits.update_seq
    inner join {{ source('history', 'diff_terms') }} as terms on commits.update_id = terms.update_id
    group by updates.update_seq, terms.term
)

select
    cues.update_seq,
    cues.is_name,
    cues.cue,
    cast(cues.strength as float) as strength,
    cast(sqrt(sum(cues.strength * cues.strength) over (partition by cues.update_seq, cues.is_name) + 4) as float)
        as norm,
    updates.work_seq,
    updates.reverted_seq
from cues
inner join updates on cues.update_seq = updates.update_seq
