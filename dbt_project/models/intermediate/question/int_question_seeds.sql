with given as (
    select questions.as_of, files.*
    from {{ asked('questions') }} as questions
    inner join {{ asked('question_files') }} as files on questions.question_id = files.question_id
),

described as (
    {{ with_path_facts('given') }}
)

select
    described.*,
    known.file_id,
    known.terms,
    {{ name_facts('described') }},
    coalesce(known.role, described.path_role) as role,
    coalesce(activity.updates, 0) as updates,
    coalesce(activity.this_season, 0) as this_season,
    coalesce(activity.this_era, 0) as this_era,
    coalesce(activity.alone, 0) as alone,
    count(*) over (partition by described.question_id) as given,
    count(known.file_id) over (partition by described.question_id) as known
from described
left join {{ ref('int_indexed_files') }} as known on described.as_of = known.as_of and described.path = known.path
left join {{ ref('int_activity') }} as activity
    on described.as_of = activity.as_of and known.file_id = activity.file_id
