with found as (
    select
        names.question_id,
        names.name_id,
        files.file_id,
        files.n,
        files.defines,
        files.declares,
        files.defines_once,
        seeds.file_id is not null as is_given
    from {{ ref('int_question_names') }} as names
    inner join {{ ref('int_name_files') }} as files on names.name_id = files.name_id
    left join {{ ref('int_question_seeds') }} as seeds
        on names.question_id = seeds.question_id and files.file_id = seeds.file_id
),

own as (
    select
        question_id,
        name_id,
        sum(n) as n,
        count(*) as files,
        max(defines or declares) as defines,
        count_if(defines_once) as definers
    from found
    where is_given
    group by question_id, name_id
),

judged as (
    select
        names.*,
        -- How much of the name's reach falls to each other file that has it.
        1e0 / greatest(names.files - coalesce(own.files, 0), 1) as part,
        own.n is null and names.added > 0 and names.removed + names.context = 0 as is_newly_used,
        names.removed >= coalesce(own.n, 1) and names.added + names.context = 0 as is_gone,
        coalesce(own.defines, false) as is_own,
        -- The only definition of a routine or type goes, though the same file may still use it.
        coalesce(own.definers, 0) >= greatest(names.definers, 1) and names.was_declared and names.added = 0 as is_orphan
    from {{ ref('int_question_names') }} as names
    left join own on names.question_id = own.question_id and names.name_id = own.name_id
)

select judged.*, found.file_id, found.n, found.defines or found.declares as defines
from found
inner join judged on found.question_id = judged.question_id and found.name_id = judged.name_id
where not found.is_given
