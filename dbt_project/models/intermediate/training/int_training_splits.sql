{{ config(materialized='table') }}

with tasks as (
    -- `shown` says which of the files that the snapshot has are given; the rest are the answer.
    -- A `part` has a random size, and the `other part` draws its size anew.
    select listed.* from (
        values
        (0, 'next', 'one', false, false),
        (1, 'rest', 'part', false, false),
        (2, 'edited', 'part', true, false),
        (3, 'described', 'other part', true, true),
        (4, 'locate', 'none', false, true),
        (5, 'told', 'one', false, true),
        (6, 'issue', 'none', false, true),
        (7, 'forgotten', 'all but one', true, false),
        (8, 'complete', 'all', true, false)
    ) as listed (task_number, task, shown, has_diff, has_about)
),

cut as (
    select
        files.*,
        tasks.*,
        {{ repeatable_random('files.update_id || tasks.task') }} as draw,
        case tasks.shown
            when 'none' then 0
            when 'one' then 1
            when 'all' then files.old_files
            when 'all but one' then files.old_files - 1
            else 1 + floor({{ repeatable_random('files.update_id || tasks.shown') }} * (files.old_files - 1))
        end as shown_files
    from {{ ref('int_training_files') }} as files
    cross join tasks
),

possible as (
    select *, shown in ('one', 'part', 'other part') as is_unfinished
    from cut
    where
        case task
            when 'complete' then true
            when 'forgotten' then old_files >= 1 and all_files >= 2
            when 'locate' then old_files >= 2 or (old_files = 1 and draw < 0.4)
            when 'issue' then old_files >= 1 and issue_text is not null
            when 'told' then old_files >= 2 and draw < 0.3
            else old_files >= 2
        end
        and (file_id is not null or shown not in ('none', 'one'))
),

-- To save time, the latest window gives `ranking.questions` unfinished changes, the one before half as many, the one
-- before that a third, and so on.
thinned as (
    select * from possible
    qualify
        not is_unfinished
        or dense_rank() over (partition by as_of, is_unfinished order by md5(task || update_id))
        * dense_rank() over (order by as_of desc) <= {{ setting('ranking.questions', 'int') }}
)

select
    update_seq * 10 + task_number as question_id,
    as_of,
    update_seq,
    update_id,
    task,
    -- Some changes go without their diff, so that a list of files alone can be checked too.
    has_diff and (task not in ('forgotten', 'complete') or {{ repeatable_random('update_id') }} > 0.08)
        as has_diff,
    -- People describe a change in a line or at length.
    case
        when task = 'issue' then issue_text
        when task = 'told' and draw < 0.15 then message
        when has_about then subject
    end as about,
    path,
    edited_in,
    edited_path,
    file_id,
    coalesce(shuffled_place > shown_files, false) as is_answer
from thinned
