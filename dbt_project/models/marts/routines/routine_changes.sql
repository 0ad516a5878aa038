with events as (
    select * from {{ ref('int_routine_events') }}
    union all
    select commit_seq, null as known_as, file_id, '' as routine, 'file' as kind, null as line, null as lines
    from {{ ref('int_routine_edits') }}
    where routine is null
),

changes as (
    select commits.update_seq, events.*, count(events.known_as) over (partition by commits.update_seq) as routines
    from events
    inner join {{ ref('int_update_commits') }} as commits on events.commit_seq = commits.commit_seq
)

select
    files.path as file,
    changes.routine,
    changes.kind,
    changes.line,
    changes.lines,
    changes.known_as,
    updates.update_id,
    updates.updated_at,
    updates.subject,
    updates.group_size,
    changes.routines,
    updates.is_work,
    files.entity,
    updates.source,
    updates.update_seq
from changes
inner join {{ ref('int_updates') }} as updates on changes.update_seq = updates.update_seq
inner join {{ ref('int_scope_files') }} as files on changes.file_id = files.file_id
where {{ in_period('updates.updated_at') }} and not files.is_deleted
qualify row_number() over (
    partition by changes.update_seq, changes.file_id, changes.routine
    order by changes.commit_seq desc, changes.known_as asc
) = 1
