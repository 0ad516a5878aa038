{{ config(materialized='ephemeral') }}

-- A routine that a commit deleted has moved, or has a new name, if that commit added one with much the same lines.
with each_line as (
    select
        commit_seq, file_id, routine, event,
        split_part(routine, '.', -1) as name,
        {{ each('line_keys') }} as line_key
    from {{ ref('int_routine_edits') }}
    where event in ('add', 'delete')
),

-- A line that many of them have tells none apart, and would pair each with each.
telling as (
    select * from each_line
    qualify count(*) over (partition by commit_seq, line_key) <= 40
),

lines as (
    select *, count(*) over (partition by commit_seq, file_id, routine, event) as lines from telling
),

-- Some people delete in one commit and add in the next.
gone as (
    select *, commit_seq as added_seq from lines
    where event = 'delete'
    union all
    select *, commit_seq + 1 as added_seq from lines
    where event = 'delete'
),

alike as (
    select
        gone.commit_seq as old_commit_seq,
        gone.file_id as old_file_id,
        gone.routine as old_routine,
        come.commit_seq,
        come.file_id,
        come.routine,
        gone.name = come.name as keeps_name,
        count(*) as shared_lines,
        2e0 * count(*) / (gone.lines + come.lines) as likeness
    from gone
    inner join lines as come on gone.added_seq = come.commit_seq and gone.line_key = come.line_key
    where come.event = 'add'
    group by
        gone.commit_seq, gone.file_id, gone.routine, gone.name, gone.lines,
        come.commit_seq, come.file_id, come.routine, come.name, come.lines
)

{% set best = 'commit_seq - old_commit_seq, keeps_name desc, likeness desc, old_routine = routine desc, '
    ~ 'old_file_id = file_id desc, file_id, routine, old_file_id, old_routine' %}

select *, keeps_name and likeness = 1 as is_unchanged
from alike
where
    (keeps_name and likeness >= 0.4)
    or (commit_seq = old_commit_seq and likeness >= 0.6 and shared_lines >= 3)
qualify
    row_number() over (partition by old_commit_seq, old_file_id, old_routine order by {{ best }}) = 1
    and row_number() over (partition by commit_seq, file_id, routine order by {{ best }}) = 1
