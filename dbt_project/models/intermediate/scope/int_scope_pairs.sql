{{ config(materialized='ephemeral') }}

-- Pairs of files heed the settings of the pair tables.
select pairs.update_seq, pairs.first_file as first_entity, pairs.second_file as second_entity
from {{ ref('relevant_pair_bag') }} as pairs
inner join {{ ref('int_scope_files') }} as one on pairs.first_file_id = one.file_id
inner join {{ ref('int_scope_files') }} as other on pairs.second_file_id = other.file_id
where {{ files_by() }} = 'file' and {{ in_period('pairs.updated_at') }}
union all
select one.update_seq, one.entity as first_entity, other.entity as second_entity
from {{ ref('int_scope_changes') }} as one
inner join {{ ref('int_scope_changes') }} as other on one.update_seq = other.update_seq and one.entity < other.entity
where {{ files_by() }} != 'file' and {{ is_small('one') }}
