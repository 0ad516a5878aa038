select
    first_file,
    second_file,
    count(*) as updates,
    max_by(update_id, update_seq) as last_update_id,
    first_file_id,
    second_file_id
from {{ ref('relevant_pair_bag') }}
group by first_file, second_file, first_file_id, second_file_id
