-- Quadratic in the number of files: filter it by file, and never make it a table.
with relevant as (
    select first_file_id as file_id from {{ ref('relevant_pairs') }}
    union
    select second_file_id as file_id from {{ ref('relevant_pairs') }}
),

-- Comparing two files' lists of updates avoids making the pairs of a huge update.
histories as (
    select file_id, {{ sorted_list('update_seq') }} as update_seqs
    from {{ ref('int_changes') }}
    group by file_id
),

files as (
    select files.*, histories.update_seqs, relevant.file_id is not null as is_relevant
    from {{ ref('int_pairable_files') }} as files
    left join relevant on files.file_id = relevant.file_id
    left join histories on files.file_id = histories.file_id
)

select
    one.path as first_file,
    other.path as second_file,
    one.file_id as first_file_id,
    other.file_id as second_file_id
from files as one
cross join files as other
where
    {{ comes_first('one', 'other') }}
    and (one.is_relevant or other.is_relevant)
    and not coalesce({{ lists_overlap('one.update_seqs', 'other.update_seqs') }}, false)
