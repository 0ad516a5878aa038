-- A stay is one routine's time under one name in one file. A move links two stays, and a chain of stays is a routine.
with recursive moves as (
    select * from {{ ref('int_routine_moves') }}
),

events as (
    select
        edits.commit_seq,
        edits.file_id,
        edits.routine,
        case when departures.commit_seq is not null then 'leave' else edits.event end as event,
        coalesce(arrivals.is_unchanged, false) as is_unchanged
    from {{ ref('int_routine_edits') }} as edits
    left join moves as departures
        on
            edits.event = 'delete' and edits.commit_seq = departures.old_commit_seq
            and edits.file_id = departures.old_file_id and edits.routine = departures.old_routine
    left join moves as arrivals
        on
            edits.event = 'add' and edits.commit_seq = arrivals.commit_seq
            and edits.file_id = arrivals.file_id and edits.routine = arrivals.routine
    where edits.routine is not null
),

-- A name that is used again after its routine has moved away is another routine's. One that was deleted has come back,
-- unless the same commit gave its name to a namesake from another namespace.
births as (
    select
        *,
        event = 'add' and (
            {{ last_known("nullif(event, 'edit')", 'by_name') }} = 'leave' or lag(commit_seq) over by_name = commit_seq
        ) as is_birth
    from events
    window by_name as (partition by file_id, routine order by commit_seq, event = 'add')
),

numbered as (
    select
        *,
        sum(case when is_birth then 1 else 0 end)
            over (partition by file_id, routine order by commit_seq, event = 'add' rows unbounded preceding) as births
    from births
),

stayed as (
    select
        *,
        dense_rank() over (order by file_id, routine, births) as stay_id,
        births = max(births) over (partition by file_id, routine) as is_last_stay
    from numbered
),

-- The routines at the head, each of which ends a chain.
present as (
    select distinct stayed.stay_id, stayed.file_id, stayed.routine, edits.kind, edits.line, edits.lines
    from stayed
    inner join {{ ref('files') }} as files on stayed.file_id = files.file_id
    inner join {{ source('history', 'routine_edits') }} as edits
        on edits.old_blob_id = '' and files.blob_id = edits.blob_id and stayed.routine = edits.routine
    where stayed.is_last_stay
),

links as (
    select gone.stay_id, max_by(come.stay_id, moves.commit_seq) as next_stay_id
    from moves
    inner join stayed as gone
        on
            moves.old_commit_seq = gone.commit_seq
            and moves.old_file_id = gone.file_id and moves.old_routine = gone.routine
    inner join stayed as come
        on moves.commit_seq = come.commit_seq and moves.file_id = come.file_id and moves.routine = come.routine
    where gone.event = 'leave' and come.event = 'add' and gone.stay_id not in (select present.stay_id from present)
    group by gone.stay_id
),

chains as (
    select stay_id, stay_id as routine_id from present
    union all
    select links.stay_id, chains.routine_id
    from chains
    inner join links on chains.stay_id = links.next_stay_id
)

select
    stayed.commit_seq,
    stayed.routine as known_as,
    present.file_id,
    present.routine,
    present.kind,
    present.line,
    present.lines
from stayed
left join chains on stayed.stay_id = chains.stay_id
left join present on chains.routine_id = present.stay_id
where stayed.event in ('add', 'edit') and not stayed.is_unchanged
