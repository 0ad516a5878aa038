with

head_pairs as (
    select files.as_of, pairs.first_file, pairs.second_file, pairs.first_file_id, pairs.second_file_id
    from {{ ref('relevant_pairs') }} as pairs
    inner join {{ ref('files') }} as files on pairs.first_file_id = files.file_id
),

described as (
    {{ pair_attributes('head_pairs') }}
)

select
    first_file,
    second_file,
    shared_includes,
    directly_includes_you,
    directly_includes_me,
    transitively_includes_you,
    transitively_includes_me,
    files_including_us,
    shared_types,
    shared_data,
    direct_referred_defined,
    fsrrg_referred_defined,
    defined_direct_referred,
    defined_fsrrg_referred,
    shared_direct_routines,
    shared_routines,
    shared_fsrrg_nodes,
    common_prefix_length,
    same_name,
    first_extension,
    second_extension,
    same_extension
from described
