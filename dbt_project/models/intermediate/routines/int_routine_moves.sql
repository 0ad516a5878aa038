{{ config(materialized='ephemeral') }}

-- A routine that a commit deleted has moved, or has a new name, if the commit added one with much the same lines.
with ends as (
    select *, split_part(routine, '.', -1) as name
    from {{ ref('int_routine_edits') }}
    where event in ('add', 'delete')
    qualify min(event) over (partition by commit_seq) != max(event) over (partition by commit_seq)
),

each_line as (
    select commit_seq, file_id, routine, name, event, {{ each('line_keys') }} as line_key from ends
),

-- A line that many of them have tells none apart, and would pair each with each.
telling as (
    select * from each_line
    qualify count(*) over (partition by commit_seq, line_key) <= 40
),

lines as (
    select *, count(*) over (partition by commit_seq, file_id, routine) as lines from telling
),

alike as (
    select
        gone.commit_seq,
        gone.file_id as old_file_id,
        gone.routine as old_routine,
        come.file_id,
        come.routine,
        gone.name = come.name as keeps_name,
        count(*) as shared_lines,
        2e0 * count(*) / (gone.lines + come.lines) as likeness
    from lines as gone
    inner join lines as come on gone.commit_seq = come.commit_seq and gone.line_key = come.line_key
    where gone.event = 'delete' and come.event = 'add'
    group by
        gone.commit_seq, gone.file_id, gone.routine, gone.name, gone.lines,
        come.file_id, come.routine, come.name, come.lines
)

{% set best = 'keeps_name desc, likeness desc, old_routine = routine desc, old_file_id = file_id desc' %}

select commit_seq, old_file_id, old_routine, file_id, routine, keeps_name and likeness = 1 as is_unchanged
from alike
where (keeps_name and likeness >= 0.4) or (likeness >= 0.6 and shared_lines >= 3)
qualify
    row_number() over (partition by commit_seq, old_file_id, old_routine order by {{ best }}, file_id, routine) = 1
    and row_number() over (partition by commit_seq, file_id, routine order by {{ best }}, old_file_id, old_routine) = 1
