with times as (
    select distinct as_of, known_until from {{ asked('questions') }}
),

aged as (
    select times.*, evidence.*, times.known_until - evidence.update_seq as age
    from times
    inner join {{ ref('int_evidence') }} as evidence
        on times.known_until >= evidence.update_seq and times.known_until - 50000 < evidence.update_seq
)

select
    aged.known_until,
    aged.update_seq,
    aged.file_id,
    aged.group_size,
    aged.is_addition,
    aged.age,
    aged.weight,
    aged.weight * exp(-aged.age / 40e0) as this_week,
    aged.weight * exp(-aged.age / 300e0) as this_season,
    aged.weight * exp(-aged.age / 1500e0) as this_era,
    files.folder
from aged
inner join {{ ref('int_indexed_files') }} as files on aged.as_of = files.as_of and aged.file_id = files.file_id
