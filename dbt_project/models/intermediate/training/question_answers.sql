select question_id, file_id
from {{ ref('int_training_parts') }}
where is_answer
