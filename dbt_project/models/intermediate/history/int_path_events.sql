{{ config(materialized='table') }}

-- A span is one file's stay at one path. A rename links two spans, and a chain of spans is a file.
with recursive changes as (
    select commits.commit_seq, changes.*
    from {{ source('history', 'changes') }} as changes
    inner join {{ ref('int_commits') }} as commits
        on changes.source = commits.source and changes.update_id = commits.update_id
),

-- A merge has no commit_seq. Its renames follow the last commit before it, and merges in a row each take a turn.
placed as (
    select
        updates.source,
        updates.update_id,
        updates.is_merge,
        updates.position as turn,
        max(commits.commit_seq) over (partition by updates.source order by updates.position rows unbounded preceding)
            as commit_seq
    from {{ ref('stg_updates') }} as updates
    left join {{ ref('int_commits') }} as commits
        on updates.source = commits.source and updates.update_id = commits.update_id
),

moves as (
    select placed.commit_seq, placed.turn, renames.old_path, renames.path
    from {{ source('history', 'changes') }} as renames
    inner join placed on renames.source = placed.source and renames.update_id = placed.update_id
    where placed.is_merge
),

departures as (
    select commit_seq, coalesce(old_path, path) as path, status = 'D' as is_deletion
    from changes
    where status in ('D', 'R')
),

-- Subversion can move a file in two steps: a copy, and some revisions later the deletion of its source.
outliving_copies as (
    select copies.commit_seq, copies.path, copies.copied_from, min(departures.commit_seq) as deleted_seq
    from changes as copies
    inner join departures on copies.copied_from = departures.path and copies.commit_seq < departures.commit_seq
    group by copies.commit_seq, copies.path, copies.copied_from
    having min_by(departures.is_deletion, departures.commit_seq)
),

-- One copy inherits the history, as in a rename. What stays at the old path until its deletion is another file.
heirs as (
    select copies.commit_seq, copies.path, copies.copied_from
    from outliving_copies as copies
    left join departures as lost
        on
            copies.path = lost.path and lost.is_deletion
            and copies.commit_seq < lost.commit_seq and copies.deleted_seq >= lost.commit_seq
    where lost.path is null
    qualify row_number() over (
        partition by copies.copied_from, copies.deleted_seq
        order by
            split_part(copies.path, '/', -1) != split_part(copies.copied_from, '/', -1), copies.commit_seq, copies.path
    ) = 1
),

-- Leaving a path is an even step, and the rest of the same turn is the next one.
events as (
    select commit_seq, turn * 2 as step, old_path as path, 'leave' as event, path as new_path, null as blob_id
    from moves
    union all
    select commit_seq, turn * 2 + 1 as step, path, 'move' as event, path as new_path, null as blob_id
    from moves
    union all
    select commit_seq, 0 as step, copied_from as path, 'leave' as event, path as new_path, null as blob_id
    from heirs
    union all
    select commit_seq, 1 as step, copied_from as path, 'stay' as event, '' as new_path, null as blob_id
    from heirs
    union all
    select commit_seq, 0 as step, old_path as path, 'leave' as event, path as new_path, old_blob_id as blob_id
    from changes
    where status = 'R' and old_path is not null
    union all
    select
        commit_seq,
        case when status = 'D' then 0 else 1 end as step,
        path,
        case status when 'A' then 'add' when 'D' then 'delete' when 'R' then 'enter' else 'edit' end as event,
        path as new_path,
        case when status = 'D' then old_blob_id else blob_id end as blob_id
    from changes
),

-- Edits say nothing of who lives at a path: a branch can go on editing a file that main has moved.
preceded as (
    select
        *,
        row_number() over by_path = 1 as is_first,
        {{ last_known("case when event != 'edit' then event end", 'by_path') }} as last_event,
        {{ last_known("case when event != 'edit' then coalesce(blob_id, '') end", 'by_path') }} as last_blob_id
    from events
    window by_path as (partition by path order by commit_seq, step, new_path)
),

births as (
    select
        *,
        is_first or event = 'move' or (
            event in ('add', 'enter', 'stay') and coalesce(last_event, '') in ('leave', 'delete')
            -- A deleted file that returns unchanged is the same file, unless it is empty, as many are.
            and not coalesce(
                event = 'add' and last_event = 'delete' and blob_id = last_blob_id and blob_id not like 'e69de29bb2%',
                false
            )
        ) as is_birth
    from preceded
),

numbered as (
    select
        *,
        row_number() over (order by commit_seq, step, path, new_path) as event_seq,
        count_if(is_birth) over (order by commit_seq, step, path, new_path rows unbounded preceding) as births
    from births
),

spanned as (
    select
        *,
        cast(
            max(case when is_birth then births end)
                over (partition by path order by commit_seq, step, new_path rows unbounded preceding)
            as int
        ) as span_id
    from numbered
),

links as (
    select entered.span_id, min(left_behind.span_id) as earlier_span_id
    from spanned as entered
    inner join spanned as left_behind
        on
            entered.commit_seq = left_behind.commit_seq and entered.step = left_behind.step + 1
            and entered.path = left_behind.new_path
    where entered.event in ('add', 'enter', 'move') and entered.is_birth and left_behind.event = 'leave'
    group by entered.span_id
),

chains as (
    select links.span_id, links.earlier_span_id as file_id
    from links
    left join links as earlier on links.earlier_span_id = earlier.span_id
    where earlier.span_id is null
    union all
    select links.span_id, chains.file_id
    from chains
    inner join links on chains.span_id = links.earlier_span_id
)

select
    spanned.commit_seq,
    spanned.event_seq,
    spanned.path,
    spanned.event,
    coalesce(chains.file_id, spanned.span_id) as file_id
from spanned
left join chains on spanned.span_id = chains.span_id
