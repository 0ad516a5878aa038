with folders as (
    select question_id, known_until, folder, count(*) / max(given) as part, count(*) > count(file_id) as has_new
    from {{ ref('int_question_seeds') }}
    group by question_id, known_until, folder
),

visits as (
    select past.known_until, past.folder, past.update_seq, max(past.this_era) as weight, count_if(past.is_addition) > 0 as added
    from (select distinct known_until, folder from folders) as wanted
    inner join {{ ref('int_question_past') }} as past
        on wanted.known_until = past.known_until and wanted.folder = past.folder
    where past.age < 5000
    group by past.known_until, past.folder, past.update_seq
),

shares as (
    select
        *,
        weight / (sum(weight) over (partition by known_until, folder) + 1) as share,
        case
            when added then weight / (sum(case when added then weight end) over (partition by known_until, folder) + 1)
            else 0
        end as addition_share
    from visits
),

followers as (
    select
        shares.known_until,
        shares.folder,
        past.file_id,
        sum(shares.share) as share,
        sum(shares.addition_share) as addition_share
    from shares
    inner join {{ ref('int_question_past') }} as past
        on shares.known_until = past.known_until and shares.update_seq = past.update_seq
    where past.group_size > 1 and not past.is_addition
    group by shares.known_until, shares.folder, past.file_id
    qualify {{ place('shares.known_until, shares.folder', 'sum(shares.share + shares.addition_share)', 'past.file_id') }} <= 150
)

select
    folders.question_id,
    followers.file_id,
    sum(folders.part * followers.share) as folder_follows,
    max(case when folders.has_new then followers.addition_share else 0 end) as folder_follows_additions
from folders
inner join followers on folders.known_until = followers.known_until and folders.folder = followers.folder
group by folders.question_id, followers.file_id
