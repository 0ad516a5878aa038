with pairs as (
    select update_seq, first_entity as first_file, second_entity as second_file from {{ ref('int_scope_pairs') }}
)

{{ fixes_by(['first_file', 'second_file'], 'pairs') }}
