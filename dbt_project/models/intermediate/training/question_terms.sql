select
    parts.question_id,
    parts.path,
    terms.term,
    terms.added,
    terms.removed,
    terms.context,
    terms.in_heading,
    terms.is_declared,
    terms.was_declared,
    terms.is_used
from {{ ref('int_training_splits') }} as parts
inner join {{ source('history', 'diff_terms') }} as terms
    on parts.edited_in = terms.update_id and parts.edited_path = terms.path
where parts.has_diff and not parts.is_answer
