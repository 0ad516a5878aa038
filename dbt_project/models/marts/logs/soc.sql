select files.path as entity, cast(sum(changes.group_size - 1) as bigint) as soc
from {{ ref('int_changes') }} as changes
inner join {{ ref('files') }} as files on changes.file_id = files.file_id
group by files.path
