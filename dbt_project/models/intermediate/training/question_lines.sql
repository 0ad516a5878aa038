select parts.question_id, parts.path, lines.line_key, lines.side
from {{ ref('int_training_splits') }} as parts
inner join {{ source('history', 'diff_lines') }} as lines
    on parts.edited_in = lines.update_id and parts.edited_path = lines.path
where parts.has_diff and not parts.is_answer
