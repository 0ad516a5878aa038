select distinct question_id, as_of, as_of as known_until, about, task, update_seq
from {{ ref('int_training_parts') }}
