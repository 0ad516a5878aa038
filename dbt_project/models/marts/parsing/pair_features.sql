with

files as (select * from {{ ref('files') }}),

pairable as (select * from {{ ref('int_pairable_files') }}),

-- Ordered as comes_first orders them, and by path where the settings keep a suggested file out of pairs.
suggested as (
    select
        relevance.file,
        relevance.partner,
        case
            when one.can_be_first != other.can_be_first then one.can_be_first
            else relevance.file < relevance.partner
        end as is_in_order
    from {{ ref('pair_relevance') }} as relevance
    left join pairable as one on relevance.file = one.path
    left join pairable as other on relevance.partner = other.path
),

pairs as (
    select first_file, second_file from {{ ref('relevant_pairs') }}
    union
    select
        case when is_in_order then file else partner end as first_file,
        case when is_in_order then partner else file end as second_file
    from suggested
),

head_pairs as (
    select pairs.*, one.as_of, one.file_id as first_file_id, other.file_id as second_file_id
    from pairs
    inner join files as one on pairs.first_file = one.path
    inner join files as other on pairs.second_file = other.path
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
