select
    parts.question_id,
    parts.path,
    edits.added_lines,
    edits.removed_lines,
    edits.comment_lines,
    edits.hunks,
    edits.is_deleted
from {{ ref('int_training_splits') }} as parts
left join {{ source('history', 'diff_files') }} as edits
    on parts.has_diff and parts.edited_in = edits.update_id and parts.edited_path = edits.path
where not parts.is_answer
